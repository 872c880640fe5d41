// The schedule of the design that is picked on the front.
import {addBottomAxis} from "./axes.js";
import {addSection} from "./elements.js";
import {Figure} from "./figure.js";
import {counted, formatNumber} from "./format.js";
import {addLabel, addLegend, addLine, widthOf} from "./labels.js";
import {BLUE, INK, inkOn, ORANGE, SHAPES, SKY} from "./palette.js";

function drawGantt(canvas, width, {tasks, cores, gpus, lowerBound}, bars) {
    const keys = [
        {label: "on one core", colour: SKY, shape: SHAPES.square},
        {label: "on several", colour: BLUE, shape: SHAPES.square},
        ...(gpus > 0 ? [{label: "on a GPU", colour: ORANGE, shape: SHAPES.square}] : []),
        {label: "lower bound", colour: INK, lineWidth: 1.5, dash: "5 3"},
    ];
    const top = addLegend(canvas, keys, width) + 6;
    const row = Math.min(28, 640 / (cores + gpus));
    const frame = {
        left: widthOf(`GPU ${Math.max(cores, gpus)}`) + 12,
        right: width - 10,
        top,
        bottom: top + row * (cores + gpus),
    };
    const x = d3.scale.linear().domain([0, 1.02 * d3.max(bars, bar => bar[4])]);
    const end = addBottomAxis(canvas, {scale: x, title: {name: "time"}}, frame, width);
    for (const unit of d3.range(0, cores + gpus, Math.ceil(14 / row))) {
        const name = unit < cores ? `core ${unit}` : `GPU ${unit - cores}`;
        addLabel(canvas, name, frame.left - 6, top + (unit + 0.5) * row, "end");
    }
    const widths = new Map();
    for (const [task, , units] of bars) {
        widths.set(task, (widths.get(task) ?? 0) + units);
    }
    const group = canvas.append("g").attr("class", "bars");
    for (const [task, unit, units, start, finish] of bars) {
        const box = {
            x: x(start),
            y: top + unit * row,
            width: x(finish) - x(start),
            height: units * row,
        };
        const fill = unit >= cores ? ORANGE : widths.get(task) > 1 ? BLUE : SKY;
        const border = Math.min(1, box.width / 4, box.height / 4);
        group
            .append("rect")
            .attr({...box, fill, stroke: "#ffffff", "stroke-width": border})
            .append("title")
            .text(`${tasks[task]}: ${formatNumber(start)} to ${formatNumber(finish)}`);
        if (box.height >= 13 && box.width >= widthOf(tasks[task]) + 4) {
            addLabel(
                group,
                tasks[task],
                box.x + box.width / 2,
                box.y + box.height / 2,
                "middle",
            ).attr({fill: inkOn(fill), "pointer-events": "none"});
        }
    }
    addLine(canvas, [x(lowerBound), top - 4], [x(lowerBound), frame.bottom], INK).attr({
        "stroke-width": 1.5,
        "stroke-dasharray": "5 3",
    });
    return end;
}

export function addSchedule(schedules, designs) {
    const held = designs.items.filter(item => item.number in schedules.byRow);
    let shown = null;
    const figure = new Figure(
        addSection("schedule", "Schedule"),
        "schedule",
        "The tasks of each core and GPU over time",
        (canvas, width) => drawGantt(canvas, width, schedules, schedules.byRow[shown.number]),
    );
    designs.watch(() => {
        const gap = item => Math.abs(item.number - designs.picked.number);
        const nearest = held.reduce((a, b) => (gap(b) < gap(a) ? b : a));
        if (nearest !== shown) {
            shown = nearest;
            figure.redraw();
        }
        figure.explain(
            `Design ${shown.number}, with a makespan of ${formatNumber(shown.point[0])} and an energy of ${formatNumber(shown.point[1])}.`,
            held.length === designs.items.length
                ? "Pick another on the front to see its schedule."
                : `The page holds ${counted(held.length, "schedule")}, and shows the nearest to the design that is picked.`,
        );
    });
}
