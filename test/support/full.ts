/** As in .ci/run: nothing may be skipped, and samples are larger than two minutes allow. */
export const FULL = process.env.DUELSIM_FULL_TESTS === '1';
