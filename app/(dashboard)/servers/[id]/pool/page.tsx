import { PoolCalculator } from "#components/pool/pool-calculator.tsx";

export default function ServerPoolPage() {
  return <PoolCalculator />;
}
