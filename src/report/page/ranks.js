// Where each rank's time went.
import {addBottomAxis} from "./axes.js";
import {addSection, addText} from "./elements.js";
import {Figure} from "./figure.js";
import {counted, formatRange, formatShare} from "./format.js";
import {addLabel, addLegend, widthOf} from "./labels.js";
import {BLUE, FAINT, INK, inkOn, ORANGE, SHAPES} from "./palette.js";

const MOST_BARS = 32;

// They differ in lightness too, and always come in this order.
const ACTIVITIES = [
    {label: "evaluating", colour: BLUE, shape: SHAPES.square},
    {label: "breeding", colour: ORANGE, shape: SHAPES.square},
    {label: "communicating", colour: INK, shape: SHAPES.square},
    {label: "waiting", colour: FAINT, shape: SHAPES.square},
];

function drawRanks(canvas, width, groups) {
    const top = addLegend(canvas, ACTIVITIES, width) + 4;
    const row = groups.length > 12 ? 17 : 26;
    const names = groups.map(
        ranks =>
            `rank${ranks.length > 1 ? "s" : ""} ${formatRange(ranks[0].rank, ranks.at(-1).rank)}`,
    );
    const frame = {
        left: d3.max(names, widthOf) + 12,
        right: width - 14,
        top,
        bottom: top + row * groups.length,
    };
    const x = d3.scale.linear().domain([0, 100]);
    const end = addBottomAxis(
        canvas,
        {scale: x, title: {name: "share of the rank's time (%)"}},
        frame,
        width,
    );
    groups.forEach((ranks, i) => {
        const bar = canvas.append("g").attr("class", "rank");
        const y = top + row * i;
        const evaluations = counted(
            d3.sum(ranks, rank => rank.evaluations),
            "evaluation",
        );
        let left = frame.left;
        addLabel(bar, names[i], left - 6, y + row / 2, "end");
        for (const {label, colour} of ACTIVITIES) {
            const share = d3.mean(ranks, rank => rank[label] ?? 0);
            const length = x(100 * share) - frame.left;
            bar.append("rect")
                .attr({x: left, y: y + 2, width: length, height: row - 4, fill: colour})
                .append("title")
                .text(`${names[i]}, with ${evaluations}: ${formatShare(share)} ${label}`);
            if (length > 34) {
                addLabel(
                    bar,
                    `${Math.round(100 * share)}%`,
                    left + length / 2,
                    y + row / 2,
                    "middle",
                ).attr({fill: inkOn(colour), "pointer-events": "none"});
            }
            left += length;
        }
    });
    return end;
}

export function addRanks({summary}) {
    const section = addSection("ranks", "Ranks");
    const ranks = summary?.rank_shares ?? [];
    if (ranks.length === 0) {
        addText(section, "The ranks' times are recorded when the run ends.");
        return;
    }
    const size = Math.ceil(ranks.length / MOST_BARS);
    const groups = d3.range(0, ranks.length, size).map(first => ranks.slice(first, first + size));
    new Figure(section, "ranks", "Where each rank's time went", (canvas, width) =>
        drawRanks(canvas, width, groups),
    )
        .redraw()
        .explain(
            `A bar covers the time that its rank spent on this run${summary.starts > 1 ? ", since the last start" : ""}.`,
            "On rank 0, communicating includes writing the tables.",
            size > 1 && `Each is the mean of ${size} ranks.`,
        );
}
