// Running a script that has already been downloaded.

/** An address for the script's bytes, to import or to start a worker from. */
export const scriptAddress = (bytes) =>
  URL.createObjectURL(new Blob([bytes], { type: "text/javascript" }));
