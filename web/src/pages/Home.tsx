import { Heading, Page } from "../ui/parts";
import { say } from "../words/say";

export function Home() {
  return (
    <Page title="drillhall">
      <Heading>{say("home.title")}</Heading>
      <p>{say("home.participant")}</p>
      <p>{say("home.staff")}</p>
    </Page>
  );
}
