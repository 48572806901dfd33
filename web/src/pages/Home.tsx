import { Heading, Page } from "../ui/parts";

export function Home() {
  return (
    <Page title="drillhall">
      <Heading>You need a link</Heading>
      <p>
        <strong>To take part</strong>, open the link that the researcher gave you.
      </p>
      <p>
        <strong>To run a study</strong>, open the staff link that drillhall printed when it started.
      </p>
    </Page>
  );
}
