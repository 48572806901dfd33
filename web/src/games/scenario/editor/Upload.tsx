import { call } from "../../../staff/api";
import type { Form } from "../../../staff/Modal";
import type { Uploaded } from "../../../wire.gen";

const mostMiB = 160;

/** The fields of a form that uploads files, a ZIP file or a folder. */
export function Choosers() {
  return (
    <>
      <label class="entry">
        Files, or a ZIP file
        <input type="file" name="file" multiple />
      </label>
      <label class="entry">
        Or a whole folder
        <input type="file" name="file" {...{ webkitdirectory: true }} />
      </label>
      <p class="quiet">A model (.glb, .gltf) or a sound (.wav, .mp3, .ogg, .flac) can have up to 32 MiB.</p>
    </>
  );
}

/** Sends what was chosen, and returns what to tell the user of any that was of no use. */
export async function upload(route: string, form: Form): Promise<string | undefined> {
  const files = (form.getAll("file") as File[]).filter((file) => file.name);
  if (files.length === 0) throw new Error("Choose some files, or a folder.");
  // The server would refuse it part way, which a browser reports as a lost connection.
  if (files.reduce((sum, file) => sum + file.size, 0) > mostMiB << 20)
    throw new Error(`An upload can come to ${mostMiB} MiB.`);
  const body = new FormData();
  for (const file of files) body.append(file.webkitRelativePath || file.name, file);
  const { left_out } = await call<Uploaded>(route, "POST", body);
  return left_out.length > 0
    ? `A scenario has no use for these, so they were left out: ${left_out.join(", ")}.`
    : undefined;
}
