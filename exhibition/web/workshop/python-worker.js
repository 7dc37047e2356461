// This worker runs a pupil's Python in Pyodide, with the runner that `ttt` uses. Its security policy allows no
// connection, so the page hands it Pyodide's files.

/** This is the limit that the runner sets at the command line. */
const MOST_MEMORY_BYTES = 512 * 1024 * 1024;
const PAGE_BYTES = 64 * 1024;

// One interpreter serves many runs, so whatever a strategy changes in Python's modules is put back afterwards.
const GLUE = `
import json, sys, types

def start(runner_text):
    runner = sys.modules["runner"] = types.ModuleType("runner")
    exec(compile(runner_text, "runner.py", "exec"), vars(runner))

    def run(source, name, board, time_limit, on_move):
        kept = [(vars(each), dict(vars(each))) for each in sys.modules.values() if type(each) is types.ModuleType]
        depth = sys.getrecursionlimit()
        try:
            table = runner.answer_table(
                source, [board] if board else None, name=name, time_limit=time_limit, on_progress=on_move
            )
        finally:
            for names, before in kept:
                names.update(before)
            sys.setrecursionlimit(depth)
        return json.dumps(table, separators=(",", ":"))

    return run

start
`;

/** @type {(source: string, name: string, board: string, seconds: number, onMove: Function) => string} */
let run;

/** Python raises MemoryError when its memory cannot grow. */
function limitMemory() {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (/** @type {number} */ pages) {
    if (this.buffer.byteLength + pages * PAGE_BYTES > MOST_MEMORY_BYTES) throw new RangeError('The memory is used up.');
    return grow.call(this, pages);
  };
}

/** @param {{files: Record<string, Blob>, runner: string}} parts */
async function start({ files, runner }) {
  const folder = new URL('../libraries/', location.href).href;
  const headers = { 'Content-Type': 'application/wasm' };
  self.fetch = async (url) => new Response(files[String(url).slice(folder.length)], { headers });
  limitMemory();
  /** @type {typeof import('pyodide')} */
  const { loadPyodide } = await import(`${folder}pyodide.mjs`);
  const python = await loadPyodide({ indexURL: folder, jsglobals: Object.create(null), stdin: () => null });
  run = python.runPython(GLUE)(runner);
}

self.onmessage = async ({ data }) => {
  // The page is told each board, as a plain string since that is cheapest, so that it knows where a run got stuck.
  const onMove = (/** @type {number} */ _moves, /** @type {string} */ board) => postMessage(board);
  try {
    if (data.files) await start(data);
    postMessage({ result: data.files ? '' : run(data.text, data.name, data.board, data.seconds, onMove) });
  } catch (error) {
    postMessage({ crash: String(error).trim().split('\n').at(-1) });
  }
};
