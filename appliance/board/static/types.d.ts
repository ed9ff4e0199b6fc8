// The `Api` types are generated from the pydantic models by scripts/check-board.

/** Names the state that a page or form was drawn from. */
type Source = Pick<Api.State, "seen" | "log_id" | "game">;

/** The state that a button was drawn from, and the titles of the page and row that hold it. */
type Context = Source & { seat: Api.State["seat"]; titles?: string[] };

/** Sets up a page in `node`, and returns the function that redraws it for each new state. */
type OpenPage = (node: HTMLElement, path: string) => (state: Api.State) => unknown;

type Entries = Api.Fill["entries"];
type OnEntry = (value: Entries[string]) => void;
type OfferedForm = Api.Form & Source;
type FieldEvent = Event & { target: HTMLInputElement };

/** The JSON with which each route answers, by its first path segment. */
interface Answers {
  claim: unknown;
  "claim/finish": unknown;
  claims: Api.ClaimList;
  "claims/": unknown;
  consent: unknown;
  discord: Api.DiscordStatus;
  files: Api.Files;
  form: OfferedForm;
  links: Api.Links;
  "links/": Api.Url;
  "pages/": Api.Page & Source;
  "requests/": Api.Receipt;
  rolls: { rolls: Roll[] };
}

/** A line of the log has keys of its game too, and lacks some of a `RollRecord`'s. */
type Roll = Pick<Api.RollRecord, RollKey> & { notes: string[] };
type RollKey = "id" | "at" | "who" | "headline" | "sure" | "faces" | "marks" | "picture" | "secret";
