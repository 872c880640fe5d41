// The settings of one problem of a sweep, compared.
import {addBoxes} from "./boxes.js";
import {addCurves} from "./curves.js";
import {addButton, addNotice, addSection, addTable, addText} from "./elements.js";
import {Figure} from "./figure.js";
import {counted, digitsFor, formatCount, formatNumber, formatRange, titleOf} from "./format.js";
import {GREY, SHAPES, STYLES} from "./palette.js";
import {describeReference} from "./progress.js";
import {saveCsv} from "./saving.js";
import {addSpace, addSpaceLegend, addViewpoint} from "./space.js";

const SAVED_KEYS = [
    "seeds",
    "median",
    "lower_quartile",
    "upper_quartile",
    "least_evaluations",
    "most_evaluations",
    "p",
    "p_holm",
    "effect_size",
    "verdict",
];

function limitOf(shown, {settingCount}, among = settingCount) {
    return (
        shown.length < among &&
        `These are the ${shown.length} best medians of ${counted(settingCount, "setting")}.`
    );
}

// Two settings may differ clearly where a third lies far off.
function digitsToCompare(settings) {
    const ranges = settings.map(({lower_quartile: lower, upper_quartile: upper}) => [lower, upper]);
    const medians = d3.pairs(settings.map(setting => setting.median));
    return Math.max(6, d3.max([...ranges, ...medians].map(digitsFor)) - 1);
}

function addStatistics(section, id, problem) {
    const {settings} = problem;
    const digits = digitsToCompare(settings);
    const number = (key, shown) => setting => formatNumber(setting[key], shown);
    const spent = ({least_evaluations: least, most_evaluations: most}) =>
        least && most ? formatRange(formatCount(least), formatCount(most)) : "–";
    addTable(
        section,
        [
            [problem.heading ?? "setting", setting => setting.label, "words"],
            ["Verdict", setting => setting.verdict],
            ["Median", number("median", digits), "number"],
            ["Lower quartile", number("lower_quartile", digits), "number"],
            ["Upper quartile", number("upper_quartile", digits), "number"],
            ["p", number("p", 2), "number"],
            ["p (Holm)", number("p_holm", 2), "number"],
            ["Effect size", number("effect_size", 2), "number"],
            ["Seeds", number("seeds", 9), "number"],
            ["Evaluations", spent, "number"],
        ],
        settings,
    ).attr("class", "comparison");
    addButton(section.append("div").attr("class", "controls"), "Save as CSV", () => {
        const rows = settings.map(setting => [
            setting.name,
            ...SAVED_KEYS.map(key => setting[key]),
        ]);
        saveCsv(`${id}-comparison`, [["setting", ...SAVED_KEYS], ...rows]);
    });
    addText(
        section,
        "Each setting is tested against the best median by its rank sum, with Holm's correction.",
        "The effect size is the chance that a run of it beats a run of that one.",
        limitOf(settings, problem),
    ).attr("class", "caption");
}

function tracedMeasure({objectives}) {
    return objectives.length > 1 ? {name: "hypervolume", maximize: true} : objectives[0];
}

// A lone setting has no keys that tell it apart.
function headingOf({heading, settingCount}) {
    return settingCount > 1 && heading;
}

function addConvergence(section, id, problem, settings) {
    const curves = settings.map(({look, label, band}) => ({
        ...look,
        label,
        lineWidth: 2,
        rows: band,
    }));
    section.append("h3").text("Convergence");
    return addCurves(
        section,
        `${id}-convergence`,
        curves,
        titleOf(tracedMeasure(problem)),
        headingOf(problem),
    );
}

function addOverlay(section, id, problem, settings) {
    const {objectives} = problem;
    const layers = settings.map(({look, label, front}) => ({
        ...look,
        name: "front",
        label: `${label} (seed ${front.seed})`,
        isHollow: true,
        radius: 3,
        lineWidth: 1.3,
        items: front.points.map(point => ({point})),
    }));
    section.append("h3").text("Fronts");
    const figure = new Figure(section, `${id}-fronts`, "The fronts, overlaid", (canvas, width) => {
        const top = addSpaceLegend(canvas, objectives, layers, width, headingOf(problem));
        return addSpace(canvas, objectives, layers, {width, top, ...viewpoint}).frame.end;
    });
    const viewpoint = addViewpoint(figure, objectives);
    return figure.redraw();
}

function addPlots(section, id, problem, title) {
    const settings = [...problem.settings].sort((a, b) => a.place - b.place);
    const traced = settings.filter(setting => setting.band?.length > 0);
    const boxed = settings.filter(setting => setting.box && setting.seeds > 0);
    const overlaid = traced.filter(setting => setting.front);
    const withResults = settings.filter(setting => setting.seeds > 0).length;
    for (const setting of settings) {
        setting.look = STYLES[traced.indexOf(setting)] ?? {colour: GREY, shape: SHAPES.circle};
    }
    if (boxed.some(setting => setting.box.dots.length > 0)) {
        section.append("h3").text("Results of the seeds");
        addBoxes(section, `${id}-boxes`, boxed, title, headingOf(problem)).explain(
            "A box spans the quartiles, with a bar at the median, and its whiskers reach the worst and the best seed.",
            boxed.some(setting => setting.box.isThinned)
                ? "The dots are evenly spaced ones of the seeds."
                : "Each dot is a seed.",
            limitOf(boxed, problem, withResults),
        );
    }
    if (traced.some(setting => setting.band.some(row => row[2] !== null))) {
        addConvergence(section, id, problem, traced).explain(
            "The median of the finished seeds, in a band between their quartiles. A seed that ended",
            "early keeps its last value.",
            tracedMeasure(problem).name !== problem.measure &&
                `The history has no ${problem.measure}, so this is not what the table compares.`,
            limitOf(traced, problem, withResults),
        );
    }
    if (overlaid.some(({front}) => front.count > 0)) {
        const thinned = overlaid.find(({front}) => front.points.length < front.count);
        addOverlay(section, id, problem, overlaid)
            .note(thinned && `Thinned to ${thinned.front.points.length} designs each`)
            .explain(
                `For each setting, the front of the seed with the median ${problem.measure}, or of the worse of the middle two.`,
                limitOf(overlaid, problem, withResults),
            );
    }
}

export function addComparison(problem, index) {
    const id = `problem-${index + 1}`;
    const section = addSection(id, problem.name);
    const title = titleOf({name: problem.measure, maximize: problem.maximize});
    addText(
        section,
        `Compared by ${title.name}${title.hint}.`,
        problem.measure === "hypervolume" &&
            problem.reference &&
            describeReference(problem.reference),
    );
    for (const note of problem.notes ?? []) {
        addNotice(section, note);
    }
    addStatistics(section, id, problem);
    addPlots(section, id, problem, title);
}
