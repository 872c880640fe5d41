// Where each variable of the picked design lies between its bounds.
import {addFrame, heightFor, scaleOver} from "./axes.js";
import {Figure} from "./figure.js";
import {formatNumber} from "./format.js";
import {addLabel, addLine, fitted, widthOf} from "./labels.js";
import {BLUE, GREY, shareOf} from "./palette.js";

const MOST_NAMED = 16;

function variablesOf({table, picked}) {
    return table.columns.flatMap((column, i) => {
        if (column.role !== "variable" || ["choice", "genome"].includes(column.kind)) {
            return [];
        }
        const numbers = [Number(picked.cells[i]), column.lower, column.upper];
        const share = shareOf(...numbers.map(column.kind === "log" ? Math.log : Number));
        return [{...column, value: numbers[0], share, place: i + 1}];
    });
}

function drawNamed(parent, variables, width) {
    const room = key => d3.max(variables, variable => widthOf(formatNumber(variable[key])));
    const nameRoom = Math.min(
        width / 4,
        d3.max(variables, ({name}) => widthOf(name)),
    );
    const [left, right] = [nameRoom + room("lower") + 26, width - room("upper") - 14];
    variables.forEach(({name, lower, upper, value, share}, i) => {
        const [x, y] = [left + share * (right - left), 26 + 34 * i];
        const anchor = share < 0.15 ? "start" : share > 0.85 ? "end" : "middle";
        addLabel(parent, fitted(name, nameRoom), 4, y);
        addLabel(parent, formatNumber(lower), left - 10, y, "end");
        addLabel(parent, formatNumber(upper), right + 10, y);
        addLine(parent, [left, y], [right, y], GREY);
        parent.append("circle").attr({cx: x, cy: y, r: 5, fill: BLUE});
        addLabel(parent, formatNumber(value), x, y - 13, anchor).attr("fill", BLUE);
    });
    return 34 * variables.length + 6;
}

function drawNumbered(parent, variables, width) {
    const places = variables.map(({place}) => place);
    const x = {
        scale: scaleOver(places),
        title: {name: "variable, in the study's order"},
        isWhole: true,
    };
    const y = {scale: scaleOver([0, 1]), title: {name: "from lower bound (0) to upper (1)"}};
    const frame = addFrame(parent, x, y, {width, top: 0, height: heightFor(width, 0.45)});
    parent
        .append("g")
        .attr("fill", BLUE)
        .selectAll("circle")
        .data(variables)
        .enter()
        .append("circle")
        .attr({
            cx: ({place}) => x.scale(place),
            cy: ({share}) => y.scale(share),
            r: variables.length > 300 ? 1.5 : 3.5,
        })
        .append("title")
        .text(({name, value}) => `${name} = ${formatNumber(value)}`);
    return frame.end;
}

export function addProfile(parent, designs) {
    if (variablesOf(designs).length === 0) {
        return;
    }
    const figure = new Figure(parent, "design", "The design's variables", (canvas, width) => {
        const variables = variablesOf(designs);
        return (variables.length <= MOST_NAMED ? drawNamed : drawNumbered)(
            canvas,
            variables,
            width,
        );
    });
    figure.explain("Each variable between its bounds. One at a bound may gain from a wider range.");
    designs.watch(() => figure.redraw());
}
