// The `Api` types are generated from the pydantic models by scripts/check-board.

/** The state that a button was drawn from, and the titles of the page and row that hold it. */
type Context = Api.Source & { seat: Api.State["seat"]; titles?: string[] };

/** Sets up a page in `node`, and returns the function that redraws it for each new state. */
type OpenPage = (node: HTMLElement, path: string) => (state: Api.State) => unknown;

type Entries = Api.Fill["entries"];
type OnEntry = (value: Entries[string]) => void;
type OfferedForm = Api.Form & Api.Source;
type InputEventOf = Event & { target: HTMLInputElement };

/** The JSON with which each route answers, by its first path segment. */
interface Answers {
  consent: unknown;
  discord: Api.DiscordStatus;
  files: Api.Files;
  form: OfferedForm;
  links: Api.Links;
  "links/": Api.Url;
  "pages/": Api.Page & Api.Source;
  "requests/": Api.Receipt;
  rolls: { rolls: Roll[] };
}
type Roll = Api.RollDetails & Pick<Api.RollRecord, "id" | "at" | "who" | "headline" | "sure">;
