// A plot with its controls and caption, which is drawn anew to fit the window.
import {addButton} from "./elements.js";
import {addLabel, fitted, FONT, FONT_SIZE} from "./labels.js";
import {INK} from "./palette.js";
import {saveSvg} from "./saving.js";

// A window has no width while it is hidden.
const NARROWEST = 240;

export class Figure {
    // `draw` gets an empty group and the width, and returns the height that it has used.
    constructor(parent, name, description, draw) {
        this.draw = draw;
        this.holder = parent.append("figure").attr("id", `${name}-plot`);
        this.svg = this.holder.append("svg").attr({
            role: "img",
            "aria-label": description,
            "font-family": FONT,
            "font-size": FONT_SIZE,
            fill: INK,
        });
        this.controls = this.holder.append("div").attr("class", "controls");
        this.caption = this.holder.append("figcaption");
        addButton(this.controls, "Save as SVG", () => saveSvg(name, this.svg.node()));
        window.addEventListener("resize", () => {
            if (this.width !== this.room()) {
                this.redraw();
            }
        });
    }

    room() {
        return Math.max(NARROWEST, this.holder.node().clientWidth);
    }

    redraw() {
        const width = this.room();
        this.width = width;
        this.svg.node().replaceChildren();
        const ground = this.svg.append("rect").attr("fill", "#ffffff");
        let height = Math.ceil(this.draw(this.svg.append("g"), width));
        if (this.footnote) {
            addLabel(this.svg, fitted(this.footnote, width - 8), 4, height + 8);
            height += 18;
        }
        ground.attr({width, height});
        this.svg.attr({width, height, viewBox: `0 0 ${width} ${height}`});
        return this;
    }

    // What a reader must know of a saved plot too, which has no caption.
    note(footnote) {
        this.footnote = footnote;
        return footnote ? this.redraw() : this;
    }

    explain(...sentences) {
        this.caption.text(sentences.filter(Boolean).join(" "));
        return this;
    }
}
