// currency.js 1.1.0 against 1.2.2. The input is an invoice, which is summed and then printed or split.
import v111 from "currency-1.1.1";
import v114 from "currency-1.1.4";
import next from "currency-new";
import old from "currency-old";

function line(random) {
  const price = random.chance(0.35) ? random.int(-5, 5) / 100 : random.int(-500_000, 2_000_000) / 1000;
  return { price: random.chance(0.3) ? `$${price}` : price, quantity: random.pick([1, 1, 2, 3, 0.5, 1.5]) };
}

function invoice(random) {
  return {
    lines: random.several(1, 4, () => line(random)),
    options: { precision: random.pick([2, 2, 2, 0, 3, 4]), formatWithSymbol: random.chance(0.5) },
    payers: random.chance(0.4) ? random.int(2, 6) : 1,
  };
}

const total = (currency, { lines, options }) =>
  lines.reduce((sum, line) => sum.add(currency(line.price, options).multiply(line.quantity)), currency(0, options));

const bill = (amount, payers) => (payers > 1 ? amount.distribute(payers).map(String) : amount.format());

const engine = (currency) => (invoice) => bill(total(currency, invoice), invoice.payers);

export default {
  generate: (_seed, { random }) => ({ setup: invoice(random) }),
  engines: { old: engine(old), new: engine(next) },
};

/** Model-labelled: the sum is compared first, then each release bills the new version's sum. */
export function causesOf({ setup }) {
  const sum = total(next, setup).value;
  const billed = (currency) => String(bill(currency(sum, setup.options), setup.payers));
  const causes = [];
  // 1.1.2, refined in 1.1.4 and 1.2.1: float error is cut off before an amount is rounded.
  if (String(engine(old)(setup)) !== billed(old)) causes.push("round-without-float-error");
  // 1.1.1: distribute keeps the sign of spare cents when a share is zero.
  if (billed(old) !== billed(v111)) causes.push("distribute-negative-cents");
  // 1.1.2, refined in 1.1.3: format does not group the digits of the fraction.
  if (billed(v111) !== billed(v114)) causes.push("separator-in-fraction");
  // 1.2.1: format puts the minus sign before the symbol.
  if (billed(v114) !== billed(next)) causes.push("negative-pattern");
  return causes;
}
