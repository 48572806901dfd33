import { Dialog } from "../ui/Dialog";
import { capitalise } from "../ui/parts";
import type { Logged, Withdrawal } from "../wire.gen";
import { path } from "./api";
import { Receipt } from "./live/Receipt";
import { useMay } from "./me";
import { Table } from "./parts";
import { usePoll } from "./poll";
import { href } from "./route";
import { deeds, when } from "./words";

export function Log({ study }: { study: string }) {
  const may = useMay();
  const { value: log, report } = usePoll<Logged[]>(path("studies", study, "interventions"));
  return (
    <>
      {report}
      {may("manage") && <Withdrawals study={study} />}
      <h2>Interventions</h2>
      <p class="quiet">The latest 500. The export’s interventions table has them all.</p>
      {log && (
        <Table
          label="Interventions"
          columns={["When", "By", "What", "To", "Note"]}
          empty="Staff have done nothing yet."
        >
          {log.map(({ at, by, action, participant, detail, note }, i) => (
            <tr key={log.length - i}>
              <td class="whole">{when(at)}</td>
              <td>{by}</td>
              <td>
                {deeds[action]} <span class="quiet">{detail}</span>
              </td>
              <td class="whole">
                {participant ? <a href={href("studies", study, "live", participant)}>{participant}</a> : "The study"}
              </td>
              <td class="typed">{note}</td>
            </tr>
          ))}
        </Table>
      )}
    </>
  );
}

function Withdrawals({ study }: { study: string }) {
  const { value: receipts } = usePoll<Withdrawal[]>(path("studies", study, "withdrawals"), 10_000);
  if (!receipts?.length) return null;
  return (
    <>
      <h2>Withdrawals</h2>
      <Table label="Withdrawals" columns={["When", "By", "Participant", "Policy", "Receipt"]} empty="">
        {receipts.map((receipt) => (
          <tr key={receipt.participant + receipt.policy}>
            <td>{receipt.at && when(receipt.at)}</td>
            <td>{receipt.by}</td>
            <td>{receipt.participant}</td>
            <td>{capitalise(receipt.policy)}</td>
            <td>
              <Dialog action="Show the receipt" title={`Receipt for ${receipt.participant}`}>
                {(close) => <Receipt json={JSON.stringify(receipt)} close={close} />}
              </Dialog>
            </td>
          </tr>
        ))}
      </Table>
    </>
  );
}
