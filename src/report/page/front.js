// A run's front, or its best design if it has one objective.
import {Designs} from "./designs.js";
import {addButton, addNotice, addSection, addTable, addText} from "./elements.js";
import {countFailures} from "./failures.js";
import {Figure} from "./figure.js";
import {counted, formatCount, formatNumber, titleOf} from "./format.js";
import {addColourBar} from "./labels.js";
import {noteOrigin} from "./origin.js";
import {BLUE, GREY, INK, ORANGE, shade, SHAPES, shareOf, VERMILION} from "./palette.js";
import {addPanel} from "./panel.js";
import {listenToKeys, listenToPointer, PICKING_HELP} from "./picking.js";
import {addProfile} from "./profile.js";
import {addSpace, addSpaceLegend, addViewpoint, usesLines} from "./space.js";

const LOOKS = {
    unseen: {
        label: "mean on unseen seeds",
        colour: GREY,
        shape: SHAPES.diamond,
        isHollow: true,
        lineWidth: 1,
        dash: "2 3",
    },
    front: {label: "front", colour: BLUE, shape: SHAPES.circle, lineWidth: 1},
    selected: {
        label: "selected",
        isScreenOnly: true,
        colour: ORANGE,
        shape: SHAPES.square,
        radius: 4,
        lineWidth: 2,
    },
    compromise: {
        label: "suggested compromise",
        colour: VERMILION,
        shape: SHAPES.star,
        radius: 8,
        lineWidth: 3.5,
    },
    picked: {
        label: "picked",
        isScreenOnly: true,
        colour: INK,
        shape: SHAPES.circle,
        isHollow: true,
        radius: 11,
        lineWidth: 2,
        dash: "6 4",
    },
};

function layerOf(name, items) {
    return {...LOOKS[name], name, items};
}

class FrontPlot {
    constructor(parent, objectives, designs, compromise) {
        Object.assign(this, {objectives, designs, compromise, shown: designs.items});
        this.figure = new Figure(parent, "front", "The front", (canvas, width) =>
            this.draw(canvas, width),
        );
        this.viewpoint = addViewpoint(this.figure, objectives);
        this.zoom = addButton(this.figure.controls, "", () => {
            this.shown = designs.selection();
            this.figure.redraw();
            designs.select([]);
        });
        listenToKeys(this.figure, designs);
        this.figure.redraw();
        designs.watch(() => this.mark());
    }

    draw(canvas, width) {
        const {objectives, shown} = this;
        const checks = shown
            .map(item => item.checked)
            .filter(check => check && !check.point.includes(null));
        const layers = [layerOf("unseen", checks), layerOf("front", shown)].filter(
            layer => layer.items.length > 0,
        );
        const keys = [...layers, LOOKS.compromise, LOOKS.picked, LOOKS.selected];
        let top = addSpaceLegend(canvas, objectives, keys, width);
        if (objectives.length === 3) {
            // A flat picture hides depth, so the colour repeats the height.
            const ends = d3.extent(shown, item => item.point[2]);
            layers.at(-1).colourOf = item => shade(shareOf(item.point[2], ...ends));
            layers.at(-1).outline = GREY;
            top = addColourBar(canvas, titleOf(objectives[2]), ends, top, width);
        }
        const space = addSpace(canvas, objectives, layers, {width, top, ...this.viewpoint});
        this.space = space;
        this.marks = canvas.append("g");
        listenToPointer(canvas, this.designs, {
            frame: space.frame,
            items: shown,
            distance: (item, position) => space.distance(item.point, position),
            isInside: (item, box) => space.isInside(item.point, box),
            narrows: usesLines(objectives),
        });
        this.mark();
        return space.frame.end;
    }

    mark() {
        const {selected, picked, items} = this.designs;
        const tests = {
            selected: item => selected.has(item),
            compromise: item => item === this.compromise,
            picked: item => item === picked,
        };
        this.marks.node().replaceChildren();
        for (const [name, test] of Object.entries(tests)) {
            const group = this.marks
                .append("g")
                .attr("class", `layer ${name}`)
                .classed("screen-only", LOOKS[name].isScreenOnly === true);
            this.space.draw(group, layerOf(name, this.shown.filter(test)));
        }
        const zoomsOut = selected.size === 0 && this.shown.length < items.length;
        this.zoom
            .text(zoomsOut ? "Zoom out" : "Zoom to selection")
            .property("disabled", selected.size === 0 && !zoomsOut);
    }
}

function explainAbsence(section, run, evaluations) {
    const closest = run.summary?.least_violating;
    if (evaluations === 0) {
        addText(section, "No generation has ended.");
        return;
    }
    if (run.front.source === "none") {
        addText(
            section,
            "There is no front to show, since the run has written neither results nor a",
            "checkpoint. See checkpoint.seconds and output.evaluations.",
        );
        return;
    }
    if ((run.summary?.failed_evaluations ?? countFailures(run)) >= evaluations) {
        addText(section, "Every evaluation failed.");
        return;
    }
    addText(
        section,
        "No design is feasible.",
        closest && `The closest has a violation of ${formatNumber(closest.violation)}:`,
    );
    if (closest) {
        const textOf = ([, value]) => (typeof value === "string" ? value : formatNumber(value, 6));
        addTable(
            section.append("div").attr("class", "narrow"),
            [
                ["Name", ([name]) => name],
                ["Value", textOf, "number"],
            ],
            Object.entries(closest.design).slice(-1000),
        );
    }
}

// Returns its designs, if it has any.
export function addFront(run, evaluations) {
    const {front, objectives} = run;
    const section = addSection("front", objectives.length > 1 ? "Front" : "Best design");
    noteOrigin(section, run, front.source);
    if (front.count === 0) {
        explainAbsence(section, run, evaluations);
        return null;
    }
    const designs = new Designs("front", front);
    const compromise = designs.items.find(item => item.number === front.compromise);
    designs.picked = compromise;
    if (front.rows.length < front.count) {
        addNotice(
            section,
            `Thinned: ${formatCount(front.rows.length)} of the ${counted(front.count, "design")} are drawn, spread over the front, ` +
                "with the best and the worst in each objective. The compromise is that of the " +
                "whole front. A saved selection holds only designs that are drawn.",
        );
    }
    const pair = section.append("div").attr("class", "pair");
    if (objectives.length === 1) {
        addProfile(pair, designs);
    } else {
        const {figure} = new FrontPlot(pair, objectives, designs, compromise);
        addButton(figure.controls, "Pick the compromise", () => designs.pick(compromise));
        figure
            .note(designs.thinning("designs"))
            .explain(
                "The compromise is the design whose worst objective is best, once each is scaled",
                "to its range on the front. Click to pick a design.",
                usesLines(objectives)
                    ? "Drag a box over an axis to select, and more boxes to narrow that down."
                    : "Drag a box to select, with Shift to add.",
                PICKING_HELP,
            );
    }
    addPanel(
        pair,
        designs,
        item =>
            `Design ${formatCount(item.number)} of ${formatCount(front.count)}${
                item === compromise && objectives.length > 1 ? ", the compromise" : ""
            }`,
    );
    return designs;
}
