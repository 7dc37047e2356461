// The build bundles what this file names, and `ttt serve` serves that bundle in its place.

export { strToU8, zipSync } from 'fflate';
