// The picked design's numbers, and the buttons that select and save designs.
import {addButton, addNotice, addTable, addText} from "./elements.js";
import {counted, digitsFor, formatCount, formatNumber} from "./format.js";

const MOST_LINES = 500;
const LONGEST_VALUE = 2000;

const HEADINGS = {
    objective: "Objective",
    constraint: "Constraint",
    behaviour: "Behaviour",
    variable: "Variable",
    other: "Column",
};

function remarkOn({role, kind, lower, upper, limit, atLeast}) {
    if (role === "constraint") {
        return `${atLeast ? "≥" : "≤"} ${formatNumber(limit, 12)}`;
    }
    return ["real", "log", "integer"].includes(kind)
        ? `${formatNumber(lower, 12)} to ${formatNumber(upper, 12)}`
        : (kind ?? "");
}

// A permutation, or a row of bits, takes one line.
function linesOf({columns, rows}, cells) {
    const lines = [];
    for (let i = 0; i < columns.length; i++) {
        const column = columns[i];
        const line = {...column, remark: remarkOn(column), exact: cells[i], value: cells[i]};
        if (column.array > 0 && ["permutation", "binary"].includes(column.kind)) {
            const run = columns.slice(i, i + column.array).filter(({kind}) => kind === column.kind);
            line.name = column.name.slice(0, -1);
            line.value = line.exact = cells.slice(i, i + run.length).join(" ");
            i += run.length - 1;
        } else if (column.kind !== "choice" && /^-?\d*\.\d+(e[+-]\d+)?$/.test(cells[i])) {
            column.digits ??= digitsFor(rows.map(row => Number(row[i])));
            line.value = formatNumber(Number(cells[i]), column.digits);
        }
        lines.push(line);
    }
    return lines;
}

function shortened(text) {
    return text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}…` : text;
}

function showDesign(parent, {picked, table}) {
    const {checked} = picked;
    const lines = linesOf(table, picked.cells);
    for (const [role, heading] of Object.entries(HEADINGS)) {
        const group = lines.filter(line => line.role === role);
        const third =
            checked && role === "objective"
                ? ["Unseen seeds", (_, d) => formatNumber(checked.point[d], 6), "number"]
                : ["", line => line.remark, "remark"];
        const columns = [
            [heading, line => line.name],
            ["Value", line => shortened(line.value), "number"],
        ];
        if (group.length > 0) {
            addTable(parent, [...columns, third], group.slice(0, MOST_LINES))
                .attr("class", role)
                .selectAll("td:nth-child(2)")
                .classed("unbroken", line => line.value.length < 20)
                .attr("title", line => shortened(line.exact));
        }
        if (group.length > MOST_LINES) {
            addText(parent, `${formatCount(group.length - MOST_LINES)} more are in a saved CSV.`);
        }
    }
    if (checked && (!checked.feasible || checked.failures > 0)) {
        addNotice(
            parent,
            `On unseen seeds it is ${checked.feasible ? "" : "not "}feasible, and ${counted(
                checked.failures,
                "seed",
            )} gave no result.`,
        );
    }
    parent.selectAll(".scroller").attr("tabindex", null);
}

// `describe` gives the heading for a design.
export function addPanel(parent, designs, describe) {
    const panel = parent.append("aside").attr("class", "design");
    const heading = panel.append("h3").attr("aria-live", "polite");
    const controls = panel.append("div").attr("class", "controls");
    const body = panel.append("div").attr({class: "numbers", tabindex: 0});
    const saving = panel.append("div").attr("class", "controls");
    addButton(controls, "Previous", () => designs.step(-1));
    addButton(controls, "Next", () => designs.step(1));
    const toggle = addButton(controls, "", () => designs.toggle());
    const save = addButton(saving, "", () => designs.save()).attr("class", "save");
    const clear = addButton(saving, "Clear selection", () => designs.select([]));
    controls.property("hidden", designs.items.length === 1);
    designs.watch(() => {
        const {picked, selected, items, table} = designs;
        const all = `${items.length < table.count ? "the" : "all"} ${formatCount(items.length)}${
            items.length < table.count ? " drawn" : ""
        }`;
        const saved = selected.size > 0 ? `${formatCount(selected.size)} selected` : all;
        heading.text(describe(picked));
        toggle.text(selected.has(picked) ? "Deselect" : "Select");
        save.text(items.length === 1 ? "Save as CSV" : `Save ${saved} as CSV`);
        clear.property("hidden", selected.size === 0);
        body.node().replaceChildren();
        showDesign(body, designs);
    });
    if (designs.table.omitted > 0) {
        addNotice(
            panel,
            `To keep this page small, ${counted(designs.table.omitted, "column")} of ${
                designs.name
            }.csv are left out, here and in a saved CSV. Its first column, ${
                designs.name
            }_row, finds each design in the whole table.`,
        );
    }
}
