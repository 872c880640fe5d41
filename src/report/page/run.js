// The page of a run.
import {addArchive} from "./archive.js";
import {addBins} from "./bins.js";
import {addFacts, addFile, addNotice, addSection} from "./elements.js";
import {addFailures} from "./failures.js";
import {counted, formatCount, formatNumber, formatSeconds, formatShare} from "./format.js";
import {addFront} from "./front.js";
import {addSchedule} from "./gantt.js";
import {addIslands} from "./islands.js";
import {addProgress} from "./progress.js";
import {addRanks} from "./ranks.js";

function factsOf(run, evaluations) {
    const summary = run.summary ?? {};
    const ifKnown = (value, format) => Number.isFinite(value) && format(value);
    const hasFront = run.objectives.length > 1;
    const last = run.history.rows.at(-1);
    const [volume, isExact] =
        run.front.source === "final"
            ? [summary.hypervolume, summary.hypervolume_exact]
            : [last?.hypervolume, last?.isExact];
    const precisely = value => formatNumber(value, 6);
    return [
        ["Stopped by", summary.stop_reason?.replace("_", " ")],
        ["Algorithm", run.algorithms.join(" + ")],
        ["Evaluations", formatCount(evaluations)],
        ["Front", hasFront && run.front.source !== "none" && formatCount(run.front.count)],
        [isExact ? "Hypervolume" : "Estimated hypervolume", hasFront && ifKnown(volume, precisely)],
        [`Best ${run.objectives[0].name}`, !hasFront && ifKnown(last?.best, precisely)],
        ["Coverage", ifKnown(summary.coverage, formatShare)],
        ["QD score", ifKnown(summary.qd_score, formatNumber)],
        ["Performance", ifKnown(summary.performance, formatNumber)],
        ["Above the bound", ifKnown(summary.gap, formatShare)],
        ["Islands", formatCount(run.islands.count)],
        ["Ranks", ifKnown(summary.ranks, formatCount)],
        ["Time", ifKnown(summary.seconds + summary.earlier_seconds, formatSeconds)],
        ["Seed", summary.seed],
    ];
}

export function showRun(header, run) {
    const evaluations = run.summary?.evaluations ?? run.history.rows.at(-1)?.evaluations ?? 0;
    if (run.summary?.error) {
        addNotice(header, run.summary.error).classed("error", true);
    }
    addFacts(header, factsOf(run, evaluations));
    if (run.archiveFile && !run.bins && !run.archive && !run.summary) {
        addNotice(header, `Until its first checkpoint, the run has no ${run.archiveFile} to draw.`);
    }
    if (run.summary?.front_outside > 0) {
        addNotice(
            header,
            `Beyond the reference point, and so of no hypervolume: ${counted(run.summary.front_outside, "design")} of the front. See output.reference.`,
        );
    }
    if (run.bins) {
        addBins(run);
    }
    if (run.archive) {
        addArchive(run);
    }
    const designs = addFront(run, evaluations);
    if (run.schedules) {
        addSchedule(run.schedules, designs);
    }
    addProgress(run);
    if (run.islands.count > 1) {
        addIslands(run);
    }
    addRanks(run);
    addFailures(run, evaluations);
    addFile(addSection("study", "Study"), "study.ini", run.study, true);
}
