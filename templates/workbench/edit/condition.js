// A layer's `when`, as a sentence of choices. A rule that they cannot say is typed.
import { html, setChildren } from "../dom.js";
import { store, tally } from "../store.js";
import { dropDown, textBox } from "./controls.js";
import { component } from "./drawing.js";

const TESTS = [
  ["filled", "is filled in"],
  ["blank", "is blank"],
  ["==", "is"],
  ["!=", "is not"],
  [">", "is more than"],
  ["<", "is less than"],
];
const MOST_SUGGESTIONS = 60;

function parsed(when, names) {
  if (when === false) return { subject: "*never" };
  if (typeof when !== "string" || !when) return { subject: "*always" };
  const [, not, subject, test, number, quoted] =
    when.match(/^(not )?([\p{L}\p{N}_]+)(?: (==|!=|>|<) (?:(-?[\d.]+)|'([^'\\]*)'))?$/u) ?? [];
  if (!names.includes(subject) || (not && test)) return { subject: "*typed" };
  return { subject, test: test ?? (not ? "blank" : "filled"), value: number ?? quoted };
}

// Undefined while the sentence is not finished.
function written({ subject, test = "filled", value }) {
  if (subject.startsWith("*")) return { "*always": true, "*never": false }[subject];
  if (test === "filled" || test === "blank") return test === "blank" ? `not ${subject}` : subject;
  if (!value) return undefined;
  return `${subject} ${test} ${/^-?\d+(\.\d+)?$/.test(value) ? value : `'${value.replace(/['\\]/g, "\\$&")}'`}`;
}

export function condition(when, set) {
  const columns = Object.entries(component().expression_names).reverse();
  const rule = parsed(
    when,
    columns.map(([, name]) => name),
  );
  const holder = html("div", { class: "list" });
  const choose = (part) => (value) => {
    rule[part] = value;
    if (part !== "value") draw();
    if (written(rule) !== undefined) set(written(rule));
  };
  function draw() {
    const subjects = [
      ["*always", "Always"],
      ["*never", "Never"],
      ...columns.map(([header, name]) => [name, `If ${header}…`]),
      ["*typed", "By a rule that I type"],
    ];
    const [header] = columns.find(([, name]) => name === rule.subject) ?? [];
    const values =
      header &&
      tally(
        store.game.cards.map((card) => [card, 1]),
        header,
        MOST_SUGGESTIONS,
      );
    setChildren(
      holder,
      dropDown("Shown", subjects, rule.subject, choose("subject")),
      header && dropDown("Test", TESTS, rule.test, choose("test")),
      header &&
        /[=<>]/.test(rule.test) &&
        textBox("Value", rule.value ?? "", choose("value"), {
          suggestions: values?.filter(({ key }) => key).map(({ label }) => label),
        }),
      rule.subject === "*typed" &&
        textBox("Rule", typeof when === "string" ? when : "", (text) => set(text || null), {
          placeholder: "cost > 3 and type == 'Spell'",
        }),
    );
  }
  draw();
  return holder;
}
