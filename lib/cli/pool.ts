import { UserError } from "#lib/model/errors.ts";
import { type Advice, advise } from "#lib/pool/advise.ts";
import { ALL_CLIENTS, hasPool, POOL_CLIENTS, settingsOf } from "#lib/pool/clients.ts";
import { budgetVerdict, contrast, headline } from "#lib/pool/headline.ts";
import { type PoolInputs, readInputs } from "#lib/pool/inputs.ts";
import { OUTCOME_ROWS } from "#lib/pool/outcome-wording.ts";
import { settingRows } from "#lib/pool/recommend.ts";
import { SETTING_NAMES } from "#lib/pool/settings.ts";
import { formulaSteps, queueingSteps, type Step } from "#lib/pool/working.ts";
import type { ReportOptions } from "./options.ts";
import { flagOf } from "./pool-options.ts";
import { findingText, paragraphs, report } from "./report.ts";

type Options = Record<string, string | boolean>;

function inputsFrom({ block, ...options }: Options): PoolInputs {
  const given: Options = block ? options : { ...options, blockWhenExhausted: false };
  const { inputs, errors } = readInputs(given);
  if (!inputs) {
    const messages = Object.entries(errors).map(([name, message]) => `${flagOf(name)}: ${message}`);
    throw new UserError("invalid_input", messages.join("\n"));
  }
  const known = hasPool(inputs.client) ? settingsOf(POOL_CLIENTS[inputs.client]) : [];
  const foreign = SETTING_NAMES.find((name) => name in given && !known.includes(name));
  if (!foreign) return inputs;
  throw new UserError("invalid_input", `${flagOf(foreign)}: ${ALL_CLIENTS[inputs.client].label} has no such setting.`);
}

function table(rows: string[][]): string[] {
  const width = (column: number) => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  return rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(width(column)))
      .join("  ")
      .trimEnd(),
  );
}

const section = (title: string, lines: string[]) => [title, ...lines.map((line) => `  ${line}`)].join("\n");
const sentences = (steps: Step[]) => steps.map((step) => step.join(" "));

/** Without this, advice about "the current pool" reads as if Poolglass had seen one. */
function assumption({ client }: PoolInputs, options: Options): string | false {
  const isAssumed = hasPool(client) && !SETTING_NAMES.some((name) => name in options);
  return (
    isAssumed &&
    `No setting was given, so the current pool is ${POOL_CLIENTS[client].label}'s default. Give yours with --max-total, --max-idle and --client.`
  );
}

function* parts(inputs: PoolInputs, advice: Advice, options: Options) {
  const { predicted, recommended, fleet } = advice;
  yield headline(inputs, advice) + (recommended ? `\n${contrast(predicted, recommended.predicted)}` : "");
  yield assumption(inputs, options);
  yield* advice.findings.map(findingText);
  if (!recommended || !hasPool(inputs.client)) return;

  yield section("The familiar formula", sentences(formulaSteps(inputs, advice)));
  yield section("What queueing needs", sentences(queueingSteps(inputs, advice)));
  if (fleet.lines.length > 1 || !fleet.fits)
    yield section(`Fleet budget: ${budgetVerdict(fleet.total, inputs)}`, fleet.options);
  const outcomes = OUTCOME_ROWS.map(([label, format]) => [label, format(predicted), format(recommended.predicted)]);
  yield section("Simulation", table([["", "Current", "Recommended"], ...outcomes]));
  const settings = settingRows(POOL_CLIENTS[inputs.client], inputs, recommended);
  const rows = settings.map(({ option, current, recommended, reason }) => [
    option,
    current === recommended ? current : `${current} → ${recommended}`,
    reason,
  ]);
  yield section("Recommended settings", table(rows));
  const [snippet] = recommended.snippets;
  if (snippet) yield section(snippet.format, snippet.text.split("\n"));
}

export function pool({ json, failOn, ...options }: Options & ReportOptions): void {
  const inputs = inputsFrom(options);
  const advice = advise(inputs);
  report(advice, () => paragraphs(...parts(inputs, advice, options)), { json, failOn });
}
