/** What an admin can do about a failure, by words of its message. The first match counts. */
const REMEDIES: [symptom: RegExp, remedy: string][] = [
  [/set "url" to the API's address/, "Give the API's base URL beside the document's."],
  [/OpenAPI document/, 'Check the address of the document, and that it is valid.'],
  [/HTTP 200 without a result/, 'If the URL is that of an OpenAPI document, give it as "openapi" instead of "url".'],
  [/command was not found/, "Install the program on the gateway's machine, or give its full path."],
  [/working directory does not exist/, "Create the folder on the gateway's machine, or correct `cwd`."],
  [/could not be started/, "Check that the gateway's user may run the program."],
  [
    /exited with code|was ended by|closed its (in|out)put/,
    'Read its standard error, and check its arguments and variables.',
  ],
  [/credential \(HTTP 401|HTTP 403/, 'Check the credential in its headers, or choose a kind of sign-in.'],
  [/HTTP 40[45]\b/, "Check the path of the URL. An MCP server's often ends in /mcp."],
  [/HTTP 5\d\d\b/, 'The server was reached, and the fault is its own. Try again, or tell whoever runs it.'],
  [/ENOTFOUND|EAI_AGAIN/, "Check the host name, which the gateway's machine must be able to resolve."],
  [/ECONNREFUSED/, 'Check that the server is running, and the port in its URL.'],
  [/timed out/, 'Check that the server is running, or raise its timeout.'],
];

/** The errors of upstreams carry a remedy for an agent, such as "Tell an admin". This one is for the admin. */
export const suggestRemedy = (error: string | undefined) =>
  REMEDIES.find(([symptom]) => error !== undefined && symptom.test(error))?.[1];
