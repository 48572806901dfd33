// The script of the saved file, which web/results.go puts together.

import { render } from "preact";
import type { Exhibition, Results } from "../wire.gen";
import "../style.css";
import { Galleries } from "./Galleries";
import { Report } from "./Report";

const results: Results | Exhibition = JSON.parse(document.getElementById("figures")?.textContent ?? "");

render(
  <main class="saved">
    <h1 dir="auto">{results.title}</h1>
    {"study" in results ? (
      <Report results={results} />
    ) : (
      <div class="results">
        <Galleries galleries={results.galleries} />
      </div>
    )}
  </main>,
  document.getElementById("app") ?? document.body,
);
