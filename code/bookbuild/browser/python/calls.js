// What the page can ask of Python, and how the worker answers.

const MOST_OUTPUT = 20_000; // characters of printing shown for one check

let pyodide;
let run; // the playground's Run

const from = (module) => pyodide.pyimport(`classifiers.${module}`);

/** A Python value as plain JavaScript, with the original let go. */
function plain(proxy) {
  const value = proxy.toJs({ dict_converter: Object.fromEntries });
  proxy.destroy();
  return value;
}

/** Send what Python prints to the port, up to a limit. */
function forwardPrinting(port) {
  const decoder = new TextDecoder();
  let room = MOST_OUTPUT;
  function write(bytes) {
    if (room >= 0) {
      const text = decoder.decode(bytes, { stream: true });
      port.postMessage({ output: text.slice(0, room) });
      room -= text.length;
      if (room < 0) port.postMessage({ output: "\n[The rest is left out.]" });
    }
    return bytes.length;
  }
  pyodide.setStdout({ write });
  pyodide.setStderr({ write });
}

const functions = {
  check(code, checker, name) {
    const answers = from("exercises.answers");
    return plain(
      checker
        ? answers.check_answer(code, checker, name)
        : answers.run_cell(code),
    );
  },

  begin(query) {
    const settings = from("playground.settings").parse(query);
    run?.destroy();
    run = from("playground.run").Run(settings);
    settings.destroy();
    return plain(from("playground.frames").scene(run));
  },

  advance(steps, seconds) {
    run.advance(steps, seconds);
    return plain(from("playground.frames").frame(run));
  },

  script() {
    return from("playground.script").script(run);
  },
};

/** Answer the page's calls. The first, "boot", gets Pyodide from `start`. */
export function answerCalls(start) {
  functions.boot = async (files) => {
    pyodide = await start(files);
    pyodide.setStdin({ error: true });
  };
  globalThis.onmessage = async ({ data: { name, args }, ports: [port] }) => {
    try {
      if (name === "check") forwardPrinting(port);
      port.postMessage({ result: await functions[name](...args) });
    } catch (error) {
      // A Python error's message is its traceback, which ends with the cause.
      const cause = String(error.message).trim().split("\n").pop();
      port.postMessage({ error: cause });
    }
  };
}
