import express, { type RequestHandler } from "express";

/** Serves the page's files. The build keeps a gzipped copy of each, so the Pi compresses nothing. */
export function pageFiles(webDir: string): RequestHandler {
  const options = { extensions: ["html"], redirect: false };
  const plain = express.static(webDir, options);
  const gzipped = express.static(`${webDir}-gzip`, {
    ...options,
    setHeaders: (response) => response.setHeader("Content-Encoding", "gzip"),
  });
  return (request, response, next): void => {
    response.vary("Accept-Encoding");
    (request.acceptsEncodings("gzip") ? gzipped : plain)(request, response, next);
  };
}
