// Code generated from wasm/wire by `make generate`. DO NOT EDIT.

/** OptimizeOptions says what optimize does. */
export interface OptimizeOptions {
  /** `passes` is a pipeline in opt's syntax, such as "mem2reg,newgvn". */
  passes?: string | undefined;
  /** `dialect` is "llvm" or "sil". If it is empty, the text decides. */
  dialect?: string | undefined;
  /** `remarks` asks what each pass did and missed, and why. */
  remarks?: boolean | undefined;
  /** `trace` asks for each function before and after each pass that changed it. */
  trace?: boolean | undefined;
  /** `function`, if set, limits the work to the function of that name, and leaves the output empty. It keeps the remarks and the trace of a large module small. */
  function?: string | undefined;
  /** `timePasses` asks how long each stage took. */
  timePasses?: boolean | undefined;
  /** `verifyEach` checks the IR after every pass. */
  verifyEach?: boolean | undefined;
  /** `ignoreOptnone` also optimizes functions that are marked optnone. */
  ignoreOptnone?: boolean | undefined;
  /** `disableOutput` leaves Result.Output empty. */
  disableOutput?: boolean | undefined;
}

/** InspectOptions says what inspect shows. */
export interface InspectOptions {
  /** `view` is one of the names that Views lists. */
  view?: string | undefined;
  /** `function` is a function's name, with or without its sigil and quotes. */
  function?: string | undefined;
  /** `passes` is a pipeline to run first. If it is empty, none runs. */
  passes?: string | undefined;
  /** `dialect` and IgnoreOptnone are as in Options. */
  dialect?: string | undefined;
  ignoreOptnone?: boolean | undefined;
}

/** VerifyOptions says how verify reads its source. */
export interface VerifyOptions {
  /** `dialect` is "llvm" or "sil". If it is empty, the text decides. */
  dialect?: string | undefined;
}

/** CommandRequest is a call of the optlet command. A host sends the arguments alone, and then, if the reply names an input, again with its content. */
export interface CommandRequest {
  args?: string[] | undefined;
  hasSource?: boolean | undefined;
  /** `path` and Reason, if set, ask how to say that a file could not be read or written. */
  path?: string | undefined;
  reason?: string | undefined;
}

/** OptimizeResult is what optimize produced. */
export interface OptimizeResult {
  /** `dialect` is the one that the source was read in. */
  dialect: string;
  /** `pipeline` names the passes that ran, with names such as default expanded. */
  pipeline: string[];
  /** `functions` names every function that has a body, in order. */
  functions: string[];
  stats: Stat[];
  warnings: Diagnostic[];
  /** `remarks` is empty unless remarks were asked for. */
  remarks: Remark[];
  /** `timings`, in nanoseconds, is empty unless timePasses was asked for. */
  timings: Timing[];
  /** `printed` is the text of passes such as print<domtree>. */
  printed: string;
  output: string;
  /** `steps` is empty unless a trace was asked for. */
  steps: Step[];
}

/** OptimizeReply is an OptimizeResult as it leaves the module. The output, and then the text of each listing, travel beside it. */
export interface OptimizeReply {
  /** `dialect` is the one that the source was read in. */
  dialect: string;
  /** `pipeline` names the passes that ran, with names such as default expanded. */
  pipeline: string[];
  /** `functions` names every function that has a body, in order. */
  functions: string[];
  stats: Stat[];
  warnings: Diagnostic[];
  /** `remarks` is empty unless remarks were asked for. */
  remarks: Remark[];
  /** `timings`, in nanoseconds, is empty unless timePasses was asked for. */
  timings: Timing[];
  /** `printed` is the text of passes such as print<domtree>. */
  printed: string;
  steps: LinkedStep[];
  listings: Listing[];
}

/** Inspection is an analysis of one function, as data and as DOT. */
export interface Inspection {
  /** `view`, Dialect and Function say what is shown. */
  view: string;
  dialect: string;
  function: string;
  /** `functions` names every function of the module that has a body, in order. */
  functions: string[];
  /** `listing` is the function's text after the passes. */
  listing: Listing;
  nodes: Node[];
  edges: Edge[];
  notes: Note[];
  /** `groups` names the sets that share a colour, such as congruence classes or pools. Group n is Groups[n-1], and group zero is no group. */
  groups: string[];
  /** `dot` is the picture's graph in Graphviz's language. */
  dot: string;
  warnings: Diagnostic[];
}

/** VerifyReply holds the errors in a module or, if it has none, the warnings. */
export interface VerifyReply {
  diagnostics: Diagnostic[];
}

/** Catalog lists the passes and the views. */
export interface Catalog {
  version: string;
  passes: Pass[];
  views: View[];
}

/** Failure is the reply to any call that fails. */
export interface Failure {
  /** `error` is the message. */
  error: string;
  kind: "input" | "usage" | "internal";
  /** `diagnostics` is empty unless the kind is "input". */
  diagnostics: Diagnostic[];
}

/** CommandReply tells the host of the command what to do next. The IR, standard output and standard error travel beside it, in that order. */
export interface CommandReply {
  /** `input`, unless it is empty, is the path to read, or "-". */
  input: string;
  /** `output`, unless it is empty, is the path to write the IR to, or "-". */
  output: string;
  exitCode: number;
}

/** Stat is how often a pass did something. */
export interface Stat {
  pass: string;
  name: string;
  count: number;
}

/** Diagnostic is a message about a place in the input. Lines and columns count from one, and columns count characters. */
export interface Diagnostic {
  severity: "error" | "warning";
  line: number;
  column: number;
  message: string;
}

/** Remark says what a pass did to a value, or why it did nothing. */
export interface Remark {
  value: number;
  line: number;
  column: number;
  /** `index` is the pass's position in the pipeline, as in a Step. */
  index: number;
  pass: string;
  function: string;
  missed: boolean;
  message: string;
  /** `causes` are what supplied the value, or what stood in the way. */
  causes: Place[];
}

/** Timing is the time that one stage took, summed over threads. */
export interface Timing {
  name: string;
  duration: number;
}

/** Step is one pass changing one function. */
export interface Step {
  /** `index` is the pass's position in the pipeline, once names such as default are expanded. */
  index: number;
  pass: string;
  function: string;
  /** A step's `before` is the same Listing as the After of the function's previous step. */
  before: Listing;
  after: Listing;
}

/** LinkedStep is a step that names its listings by their index in the reply. */
export interface LinkedStep {
  index: number;
  pass: string;
  function: string;
  before: number;
  after: number;
}

/** Listing is a function's text, with what each line of it shows. */
export interface Listing {
  text: string;
  /** `values` holds, for each line, the id of its label or instruction, or zero. Ids are stable across passes, so they match lines even when names change. */
  values: number[];
  /** `lines` holds, for each line, the line of the input that it came from, or zero. */
  lines: number[];
}

/** Node is a box in the graph: a block, a memory access, a class, a heap object. */
export interface Node {
  /** `id` is unique in the picture. A node that stands for one value or block has the id of that value or of the block's label. */
  id: number;
  label: string;
  /** `kind` says what the node is, in one lower-case word, such as "block" or "unreachable". */
  kind: string;
  /** `lines` is the text under the label. */
  lines: string[];
  /** `values` are what the node shows. The first len(Lines) belong to the lines, with zero for a line that shows no value; any others to the node as a whole. */
  values: number[];
  group: number;
  /** `fields` are cells that edges can start or end at, such as the offsets in an object. Field n is Fields[n-1], and field zero is the whole node. */
  fields: string[];
}

/** Edge is an arrow between the nodes with two ids. */
export interface Edge {
  from: number;
  to: number;
  fromField: number;
  toField: number;
  label: string;
  /** `kind` says what the edge means, in one lower-case word, such as "flow" or "back". */
  kind: string;
}

/** Note is a few words to show beside the line of a value. */
export interface Note {
  value: number;
  /** `kind` says what the note is about, in one lower-case word, such as "def" or "consume". */
  kind: string;
  text: string;
  group: number;
  /** `related` are the other values that the text speaks of. */
  related: number[];
}

/** Pass describes a name that a pipeline may use. */
export interface Pass {
  name: string;
  aliases: string[];
  description: string;
  dialects: string[];
}

/** View describes a name that InspectOptions.View may have. */
export interface View {
  name: string;
  description: string;
  dialects: string[];
  /** `variants` may follow the name, as in "dsgraph<CyclicNodes>". The first is the default. */
  variants: string[];
}

/** Place is a value of a function, and where it stood in the input. Value ids are stable across passes. */
export interface Place {
  value: number;
  line: number;
  column: number;
}
