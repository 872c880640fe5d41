// The page of a sweep.
import {addComparison} from "./comparison.js";
import {addFacts, addFile, addNotice, addSection, addTable, addText} from "./elements.js";
import {counted, formatCount, formatSeconds} from "./format.js";

export function showSweep(header, {sweep, launchLog, status}) {
    const {cells, problems, problemCount} = sweep;
    const failures = new Map(cells.byStatus).get("failed");
    const nameOf = state => (state === "running" && status === "killed" ? "killed" : state);
    addFacts(header, [
        ["Cells", formatCount(cells.count)],
        ...cells.byStatus.map(([state, count]) => [
            `Cells ${nameOf(state)}`,
            count > 0 && formatCount(count),
        ]),
        ["Ranks", sweep.ranks && formatCount(sweep.ranks)],
        ["Time", sweep.seconds && formatSeconds(sweep.seconds)],
        ["Studies", sweep.studies?.join(", ")],
        ["Swept", sweep.keys?.join(", ")],
    ]);
    if (problems.length < problemCount) {
        addNotice(
            header,
            `The page shows the first ${problems.length} of ${counted(problemCount, "problem")}.`,
        );
    }
    problems.forEach(addComparison);
    const section = addSection("failures", "Failures and restarts");
    addText(
        section,
        `${counted(failures, "cell")} failed.`,
        cells.failed.length < failures && `These are the first ${cells.failed.length}.`,
    );
    if (failures > 0) {
        addTable(
            section,
            [
                ["Cell", cell => cell.folder, "words"],
                ["Error", cell => cell.error, "words"],
            ],
            cells.failed,
        );
    }
    if (launchLog) {
        addFile(section, "logs/launch.log", launchLog, false);
    }
}
