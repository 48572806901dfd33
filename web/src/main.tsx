// These come first, so that a game's own styles can override them.
import "./style.css";
import "./input/style.css";
import "./play/style.css";
import "./study/style.css";
import "./coach/style.css";
import "./voice/style.css";
import { render } from "preact";
import { Home } from "./pages/Home";
import { Join } from "./pages/Join";
import { Participant } from "./pages/Participant";
import { Staff } from "./pages/Staff";
import { tokensIn } from "./station/address";

function route() {
  const root = new URL(document.baseURI).pathname;
  const [page, token = ""] = location.pathname.slice(root.length).split("/");
  switch (page) {
    case "join":
      return <Join invitation={token} />;
    case "p":
      return <Participant tokens={tokensIn(token)} />;
    case "staff":
      return <Staff page="Console" />;
    case "replay":
      return <Staff page="Booth" />;
    case "watch":
      return <Staff page="Stand" />;
    case "play":
      return <Staff page="Pitch" />;
    case "exercise":
      return <Staff page="Part" />;
    default:
      return <Home />;
  }
}

render(route(), document.getElementById("app") ?? document.body);
