// A run's failed evaluations, and its restarts.
import {addFrame, heightFor} from "./axes.js";
import {addFile, addNotice, addSection, addTable, addText} from "./elements.js";
import {Figure} from "./figure.js";
import {counted, formatCount, formatSeconds} from "./format.js";
import {addLegend} from "./labels.js";
import {STYLES} from "./palette.js";

function drawFailures(canvas, width, {span, causes}, evaluations) {
    const layers = causes.map(({name, counts}, c) => ({
        ...STYLES[c],
        counts,
        label: `${name} (${formatCount(d3.sum(counts))})`,
    }));
    const totals = causes[0].counts.map((_, i) => d3.sum(causes, cause => cause.counts[i]));
    const last = Math.max(evaluations, span * (totals.findLastIndex(Boolean) + 1));
    const x = {
        scale: d3.scale.linear().domain([0, last]),
        title: {name: "evaluations"},
        isWhole: true,
    };
    const y = {
        scale: d3.scale.linear().domain([0, 1.05 * d3.max(totals)]),
        title: {name: `failures in ${counted(span, "evaluation")}`},
        isWhole: true,
    };
    const frame = addFrame(canvas, x, y, {
        width,
        top: addLegend(canvas, layers, width),
        height: heightFor(width, 0.3),
    });
    const length = Math.max(1.5, x.scale(span) - x.scale(0));
    totals.forEach((_, i) => {
        let below = 0;
        for (const {counts, colour, shape} of layers.filter(layer => layer.counts[i] > 0)) {
            const [left, top] = [x.scale(i * span), y.scale(below + counts[i])];
            const height = y.scale(below) - top;
            const radius = Math.min(3.5, length / 3.2, height / 3.2);
            canvas.append("rect").attr({
                class: "failures",
                x: left,
                y: top,
                width: length * 0.92,
                height,
                fill: colour,
            });
            if (layers.length > 1 && radius > 1) {
                const transform = `translate(${left + length * 0.46},${top + height / 2})`;
                canvas.append("path").attr({d: shape(radius), transform, fill: "#ffffff"});
            }
            below += counts[i];
        }
    });
    return frame.end;
}

function addKinds(section, kinds, total) {
    const others = total - d3.sum(kinds, kind => kind.count);
    addTable(
        section,
        [
            ["Count", kind => formatCount(kind.count), "number"],
            ["Cause", kind => kind.cause],
            ["Detail", kind => kind.detail, "words"],
            ["First", kind => kind.first, "number"],
            ["Its standard error", kind => kind.stderr, "words"],
        ],
        [...kinds].sort((a, b) => b.count - a.count),
    );
    if (others > 0) {
        addText(section, `failures.csv has ${formatCount(others)} more, with other details.`);
    }
}

export function countFailures({failures}) {
    return d3.sum(failures.causes, cause => d3.sum(cause.counts));
}

export function addFailures(run, evaluations) {
    const {failures, summary} = run;
    const section = addSection("failures", "Failures and restarts");
    const total = countFailures(run);
    const starts = summary?.starts ?? run.starts;
    addText(
        section,
        `${counted(summary?.failed_evaluations ?? total, "evaluation")} failed.`,
        starts > 0 &&
            (starts > 1
                ? `The run was restarted ${counted(starts - 1, "time")}.`
                : "The run was never restarted."),
        summary?.starts > 1 &&
            `Its last start carried on after ${counted(summary.earlier_evaluations, "evaluation")} and ${formatSeconds(summary.earlier_seconds)}.`,
    );
    if (run.damage) {
        addNotice(section, `A checkpoint was passed over: ${run.damage}`);
    }
    if (total > 0) {
        new Figure(section, "failures", "Failures against evaluations", (canvas, width) =>
            drawFailures(canvas, width, failures, evaluations),
        ).redraw();
        addKinds(section, failures.kinds, total);
    }
    if (run.launchLog) {
        addFile(section, "logs/launch.log", run.launchLog, starts > 1);
    }
}
