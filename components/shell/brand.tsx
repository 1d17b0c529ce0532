import Image from "next/image";

export function Brand() {
  return (
    <span className="flex items-center gap-2 py-2.5 font-semibold text-base tracking-tight">
      <Image src="/icon.svg" alt="" width={22} height={22} />
      Poolglass
    </span>
  );
}
