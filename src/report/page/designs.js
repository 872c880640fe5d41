// A table of designs, of which the reader picks one and selects some.
import {formatCount} from "./format.js";
import {saveCsv} from "./saving.js";

export class Designs {
    // `name` is that of the file, without its ending.
    constructor(name, table) {
        this.name = name;
        this.table = table;
        const places = table.columns.flatMap(({role}, i) => (role === "objective" ? [i] : []));
        this.items = table.rows.map((cells, i) => ({
            cells,
            number: table.numbers[i],
            point: places.map(place => Number(cells[place])),
            checked: table.checked?.[i],
        }));
        this.picked = this.items[0];
        this.selected = new Set();
        this.watchers = [];
    }

    cell(item, name) {
        return item.cells[this.table.columns.findIndex(column => column.name === name)];
    }

    thinning(noun) {
        const {rows, count} = this.table;
        return (
            rows.length < count &&
            `Thinned to ${formatCount(rows.length)} of ${formatCount(count)} ${noun}`
        );
    }

    watch(watcher) {
        this.watchers.push(watcher);
        watcher();
    }

    announce() {
        for (const watcher of this.watchers) {
            watcher();
        }
    }

    pick(item) {
        this.picked = item;
        this.announce();
    }

    step(by) {
        this.pick(this.items.at((this.items.indexOf(this.picked) + by) % this.items.length));
    }

    select(items) {
        this.selected = new Set(items);
        this.announce();
    }

    toggle() {
        if (!this.selected.delete(this.picked)) {
            this.selected.add(this.picked);
        }
        this.select(this.selected);
    }

    // In the table's order. With none selected, it is all.
    selection() {
        return this.items.filter(item => this.selected.size === 0 || this.selected.has(item));
    }

    save() {
        const isWhole = this.table.omitted === 0;
        const names = this.table.columns.map(column => column.name);
        const rows = this.selection().map(({number, cells}) =>
            isWhole ? cells : [number, ...cells],
        );
        saveCsv(`${this.name}-selection`, [
            isWhole ? names : [`${this.name}_row`, ...names],
            ...rows,
        ]);
    }
}
