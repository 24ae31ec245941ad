import { randomBytes } from 'node:crypto';
import { text } from 'node:stream/consumers';

/** The text of a message's content, in any of the three APIs. */
export const textOf = (content) =>
  typeof content === 'string' ? content : (content ?? []).map((block) => block.text ?? '').join('\n');

/**
 * A model that plays scripts. A step is one of:
 * - `{ tool, input }`, a tool call;
 * - `{ say }`, which ends the turn; the script goes on when the client asks again;
 * - a function of the results so far, awaited once when its turn comes, which returns a step or nothing.
 *
 * A conversation plays the script that its latest prompt names, and its own history says how far it has come.
 * `api.read(body)` gives `{ prompts, said, results }`, and `api.events(reply)` the stream that answers.
 */
export function scriptedModel(api) {
  const scripts = new Map();
  const requests = [];
  const failures = [];

  async function next({ prompts, said, results }) {
    const name = prompts.match(/(?<=play-)[0-9a-f]{8}/g)?.at(-1);
    const script = scripts.get(name);
    if (!script) return { say: 'ok' };
    for (const [index, planned] of script.steps.entries()) {
      const id = `call_${name}_${index}`;
      script.chosen[index] ??= Promise.resolve(typeof planned === 'function' ? planned(script.results) : planned);
      const step = await script.chosen[index];
      if (step?.say && !said.includes(id)) return { say: `${step.say} ${id}` };
      if (!step?.tool) continue;
      const result = results.find((candidate) => candidate.id === id);
      if (!result) return { ...step, id };
      if (!script.results.some((known) => known.id === id)) script.results.push({ ...step, ...result });
    }
    return { say: script.end };
  }

  return {
    requests,
    /** What step functions threw. */
    failures,
    /** `prompt` starts the steps, `results` fills as they are played, and `end` is the model's last word. */
    script(steps) {
      const name = randomBytes(4).toString('hex');
      const script = { steps, chosen: [], results: [], prompt: `play-${name}`, end: `done-${name}` };
      scripts.set(name, script);
      return script;
    },
    async handle(request, response) {
      const raw = await text(request).catch(() => '');
      if (!raw || request.url.split('?')[0] !== api.path) return response.writeHead(404).end('{}');
      const body = JSON.parse(raw);
      // Requests without tools are the client's own errands, such as a title for the session.
      let reply = { say: 'ok' };
      if (body.tools?.length && !api.isErrand?.(body)) {
        requests.push(body);
        try {
          reply = await next(api.read(body));
        } catch (error) {
          failures.push(error);
        }
      }
      response.writeHead(200, { 'content-type': 'text/event-stream' });
      for (const event of api.events(reply, body)) {
        response.write(`${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`);
      }
      response.end();
    },
  };
}
