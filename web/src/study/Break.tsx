import { useState } from "preact/hooks";
import { address } from "../net/http";
import type { Lobby } from "../net/lobby";
import { Countdown } from "../ui/Countdown";
import { Heading, Notice } from "../ui/parts";
import type { Break as Rest, Slot } from "../wire.gen";
import { day, hour, moment, period, zones } from "../words/format";
import { fill, say } from "../words/say";
import { PersonalLink } from "./keepsakes";
import type { Person } from "./person";

/** The time before a session: choosing a slot for it, and waiting for it to open. */
export function Break({ person, rest }: { person: Person; rest: Rest }) {
  const { lobby, token } = person;
  const { session, booked, closes, missed, team } = rest;
  const slots = (rest.slots ?? []).filter((slot) => slot.start !== booked?.start);
  const opens = rest.opens ?? booked?.start;
  const booking = person.status?.phase === "booking";
  const title = booking ? "booking.title" : booked ? "booking.booked_title" : "break.title";
  return (
    <div class="sheet" key={booked?.start}>
      <Heading key={title}>{fill(title, { session })}</Heading>
      {booking ? (
        <>
          {missed && <Notice>{say("booking.missed")}</Notice>}
          {slots.length > 0 ? (
            <Slots lobby={lobby} slots={slots} team={team} />
          ) : (
            <Notice>{say("booking.none")}</Notice>
          )}
          {closes && <p class="quiet">{fill("break.closes", { time: moment(closes) })}</p>}
        </>
      ) : (
        <>
          {opens && (
            <div class="card appointment">
              <p class="lead">
                {booked
                  ? fill("booking.booked", { slot: period(booked.start, booked.end) })
                  : fill("break.opens", { time: moment(opens) })}
              </p>
              {closes && <p>{fill("break.closes", { time: moment(closes) })}</p>}
              <dl>
                <dt class="quiet">{say("break.left")}</dt>
                <dd class="big">
                  <Countdown left={() => lobby.until(opens)} />
                </dd>
              </dl>
              <a class="button" href={address(`api/calendar/${token}`)} download>
                {say("break.calendar")}
              </a>
            </div>
          )}
          <p class="quiet">{say("break.help")}</p>
          {slots.length > 0 && (
            <details>
              <summary>{say("booking.move")}</summary>
              <Slots lobby={lobby} slots={slots} team={team} />
            </details>
          )}
        </>
      )}
      <div class="card">
        <PersonalLink token={token} />
      </div>
    </div>
  );
}

function Slots({ lobby, slots, team }: { lobby: Lobby; slots: Slot[]; team?: boolean }) {
  const [picked, pick] = useState<string>();
  const chosen = slots.find((slot) => slot.start === picked); // unless someone else has taken it
  const days = [...new Set(slots.map((slot) => day(slot.start)))];
  const submit = (event: Event) => {
    event.preventDefault();
    if (chosen) lobby.send({ book: { start: chosen.start } });
  };
  return (
    <form onSubmit={submit}>
      <p>
        {fill("booking.zone", { zone: zones(slots.map((slot) => slot.start)) })} {team && say("booking.team")}
      </p>
      {days.map((name) => (
        <fieldset key={name} class="day">
          <legend>{name}</legend>
          <div class="options slots">
            {slots
              .filter((slot) => day(slot.start) === name)
              .map(({ start }) => (
                <label key={start}>
                  <input type="radio" name="slot" checked={start === picked} onChange={() => pick(start)} />
                  <bdi>{hour(start)}</bdi>
                </label>
              ))}
          </div>
        </fieldset>
      ))}
      <div class="actions">
        <button type="submit" class="primary" disabled={!chosen} aria-disabled={!chosen || !lobby.free}>
          {say("booking.submit")}
        </button>
        {chosen && <bdi class="quiet">{period(chosen.start, chosen.end)}</bdi>}
      </div>
    </form>
  );
}
