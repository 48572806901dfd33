import { useState } from "preact/hooks";
import { Table, Tag } from "../staff/parts";
import { count } from "../staff/words";
import type { Listing } from "../wire.gen";
import { figure } from "../words/format";
import { useAnswer } from "./answer";
import type { Shelf } from "./shelf";

interface Props {
  shelf: Shelf;
  /** Where choosing one leads, if not to it alone. */
  to?(id: string): string;
}

/** The shelf's recordings, to choose from. */
export function Picker({ shelf, to = (id) => shelf.href([id]) }: Props) {
  const [search, setSearch] = useState("");
  const { value, report } = useAnswer(search, () => shelf.ask<Listing>(`?search=${encodeURIComponent(search)}`));
  const scored = value?.entries.some((entry) => entry.status);
  return (
    <div class="picker">
      <div class="bar">
        <input
          type="search"
          aria-label="Search the recordings"
          placeholder="Search, by any words in a row"
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
        <span class="quiet" role="status">
          {value && value.matching > value.entries.length && `The first ${value.entries.length} of `}
          {value && count(value.matching, "recording")}
        </span>
      </div>
      {report}
      {value && (
        <Table
          label="Recordings"
          columns={scored ? ["Recording", "Trial", "Status", "Total"] : ["Recording", "About"]}
          empty={search ? "No recording matches." : "Nothing has been played to its end yet."}
        >
          {value.entries.map(({ id, detail, status, total }) => (
            <tr key={id}>
              <td class="whole">
                <a href={to(id)}>{id}</a>
              </td>
              <td class="typed">{detail}</td>
              {scored && <td>{status && <Tag is={status} />}</td>}
              {scored && <td>{total !== undefined && figure(total)}</td>}
            </tr>
          ))}
        </Table>
      )}
    </div>
  );
}
