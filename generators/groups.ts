/** The names that `--only` and `--without` take beside those of single mechanics. */
export const CORE_CARDS = ["core", "core-cards"];
export const CORE_GRID = ["core", "core-grid"];
export const BRIDGE = ["core", "core-bridge"];
export const INPUT = ["core", "core-input"];
export const WIDENED_CARDS = ["widened-cards"];
export const WIDENED_GRID = ["widened-grid"];
export const COMBAT = ["combat"];
export const GRID_WORDS = ["grid-words"];
export const ORIGINAL_GRID = ["original-grid"];
