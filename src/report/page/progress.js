// A run's history: its hypervolume, its lone objective or, while nothing is feasible, its violation.
import {addCurves} from "./curves.js";
import {addSection, addText} from "./elements.js";
import {formatNumber, titleOf} from "./format.js";
import {STYLES} from "./palette.js";

export function describeReference(reference) {
    const MOST_SHOWN = 10;
    const values = reference
        .slice(0, MOST_SHOWN)
        .map(value => formatNumber(value))
        .join("; ");
    return `The reference point is (${values}${reference.length > MOST_SHOWN ? "; …" : ""}).`;
}

function measureOf({history: {rows}, objectives, reference}) {
    if (rows.every(row => row.best === null)) {
        return {
            key: "violation",
            name: "least violation",
            text: "No member has been feasible, and this is the closest.",
        };
    }
    if (objectives.length === 1) {
        return {key: "best", ...objectives[0], text: "The best feasible member of all islands."};
    }
    return {
        key: "hypervolume",
        name: rows.every(row => row.isExact) ? "hypervolume" : "estimated hypervolume",
        maximize: true,
        text: `Of the front of all islands. ${reference.length > 0 ? describeReference(reference) : ""}`,
    };
}

export function addProgress(run) {
    const section = addSection("progress", "Progress");
    const measure = measureOf(run);
    const rows = run.history.rows.map(row => [row.evaluations, null, row[measure.key], null]);
    if (rows.every(row => row[2] === null)) {
        addText(section, "The history has no values to draw.");
        return;
    }
    addCurves(section, "progress", [{...STYLES[0], lineWidth: 2, rows}], titleOf(measure)).explain(
        measure.text,
        run.history.isThinned && "The history is thinned to evenly spaced rows.",
    );
}
