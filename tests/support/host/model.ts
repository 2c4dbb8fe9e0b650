import { type ModelRequest, modelRequest } from "./request.ts";
import { respond } from "./response.ts";
import { player, say, type Script } from "./script.ts";

/** A stand-in for the Messages API. */
export interface ScriptedModel extends AsyncDisposable {
  requests: ModelRequest[];
  /** What the script's own functions threw. */
  errors: unknown[];
}

/**
 * Serves a script on a Unix socket, which can be reached from inside a network namespace. The model
 * stays in the test's process, so a turn may be any function.
 */
export function scriptedModel(script: Script, socket: string): ScriptedModel {
  const answer = player(script);
  const requests: ModelRequest[] = [];
  const errors: unknown[] = [];

  const server = Deno.serve({ path: socket, onListen() {} }, async (incoming) => {
    const { pathname } = new URL(incoming.url);
    if (pathname === "/v1/messages/count_tokens") {
      return Response.json({ input_tokens: Math.round((await incoming.text()).length / 4) });
    }
    if (pathname !== "/v1/messages") return new Response(null, { status: 404 });

    const request = modelRequest(await incoming.json(), incoming.headers);
    requests.push(request);
    const reply = await answer(request).catch((error) => {
      // An HTTP error would only make the host retry, so the turn ends and the test fails later.
      errors.push(error);
      return say("The script failed.");
    });
    return respond(reply, request.body);
  });
  return { requests, errors, [Symbol.asyncDispose]: () => server.shutdown() };
}
