// The script of the worker that places a graph's nodes, which can take seconds.
import { Graph, layout } from "@dagrejs/dagre";

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export interface Problem {
  nodes: Size[];
  /** `from` and `to` are indices of nodes, and the size is that of the label. */
  edges: (Size & { from: number; to: number })[];
}

/** Nodes and labels are placed by their centres. */
export interface Placement extends Size {
  nodes: Point[];
  edges: { points: Point[]; label: Point }[];
}

addEventListener("message", ({ data: { nodes, edges } }: MessageEvent<Problem>) => {
  const graph = new Graph({ multigraph: true });
  graph.setGraph({ nodesep: 28, ranksep: 44, edgesep: 18, marginx: 16, marginy: 16 });
  for (const [i, node] of nodes.entries()) graph.setNode(String(i), node);
  const routes = edges.map(({ from, to, ...size }, i) => {
    const route = { ...size, labelpos: "c", points: [] as Point[], x: 0, y: 0 };
    graph.setEdge(String(from), String(to), route, String(i));
    return route;
  });
  layout(graph);
  const { width = 0, height = 0 } = graph.graph();
  const placement: Placement = {
    width,
    height,
    nodes: nodes.map((_, i) => graph.node(String(i))),
    edges: routes.map(({ points, x, y }) => ({ points, label: { x, y } })),
  };
  postMessage(placement);
});
