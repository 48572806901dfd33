// The script of the saved file, which web/results.go puts together.

import { render } from "preact";
import type { Results } from "../wire.gen";
import "../style.css";
import { Report } from "./Report";

const results: Results = JSON.parse(document.getElementById("figures")?.textContent ?? "");

render(
  <main class="saved">
    <h1 dir="auto">{results.title}</h1>
    <Report results={results} />
  </main>,
  document.getElementById("app") ?? document.body,
);
