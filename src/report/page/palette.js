// Colours that the colour-blind can tell apart (Okabe and Ito's), each with a shape and a dash.

export const INK = "#222222";
export const FAINT = "#dddddd";
export const GREY = "#8a8a8a";
export const BLUE = "#0072b2";
export const ORANGE = "#e69f00";
export const SKY = "#56b4e9";
export const VERMILION = "#d55e00";

const polygon = (corners, turn, stretch) => radius =>
    `M${d3
        .range(corners)
        .map(i => {
            const angle = (2 * Math.PI * (i + turn)) / corners;
            const length = radius * stretch[i % stretch.length];
            return [(length * Math.sin(angle)).toFixed(2), (-length * Math.cos(angle)).toFixed(2)];
        })
        .join("L")}Z`;

// Each gives the outline for a radius.
export const SHAPES = {
    circle: r => `M${-r},0a${r},${r} 0 1 0 ${2 * r},0a${r},${r} 0 1 0 ${-2 * r},0`,
    square: polygon(4, 0.5, [1.25]),
    triangle: polygon(3, 0, [1.4]),
    diamond: polygon(4, 0, [1.45, 1.1]),
    wedge: polygon(3, 0.5, [1.4]),
    plus: polygon(8, 0, [1.6, 0.55]),
    cross: polygon(8, 1, [1.6, 0.55]),
    star: polygon(10, 0, [1.5, 0.65]),
};

export const STYLES = [
    {colour: BLUE, shape: SHAPES.circle, dash: null},
    {colour: VERMILION, shape: SHAPES.square, dash: "7 3"},
    {colour: "#009e73", shape: SHAPES.triangle, dash: "2 2"},
    {colour: ORANGE, shape: SHAPES.diamond, dash: "9 3 2 3"},
    {colour: "#cc79a7", shape: SHAPES.wedge, dash: "13 3"},
    {colour: SKY, shape: SHAPES.plus, dash: "4 4"},
    {colour: INK, shape: SHAPES.cross, dash: "8 2 2 2 2 2"},
    {colour: GREY, shape: SHAPES.star, dash: "1 4"},
];

// From 0 to 1 it only darkens, so it also reads in grey.
export const SHADES = ["#fbf0b2", "#9fd3b4", "#3d9bc1", "#24539b", "#141c4f"];
export const shade = d3.scale.linear().domain([0, 0.25, 0.5, 0.75, 1]).range(SHADES).clamp(true);

export function inkOn(colour) {
    return d3.lab(colour).l < 58 ? "#ffffff" : INK;
}

// Where a value lies from `from`, which is 0, to `to`. Halves keep huge differences finite.
export function shareOf(value, from, to) {
    return from === to ? 1 : (value / 2 - from / 2) / (to / 2 - from / 2);
}
