#include "plugins/cache/MinCut.h"

#include <algorithm>

using namespace assay::cache;

void CutGraph::addArc(unsigned tail, unsigned head, uint64_t capacity) {
  arcsFrom[tail].push_back(arcs.size());
  arcs.push_back({head, capacity});
  arcsFrom[head].push_back(arcs.size());
  arcs.push_back({tail, 0});
}

unsigned CutGraph::addVertex(uint64_t cost) {
  unsigned vertex = arcsFrom.size() / 2 - 1;
  arcsFrom.resize(arcsFrom.size() + 2);
  addArc(entryOf(vertex), exitOf(vertex), cost);
  return vertex;
}

void CutGraph::addEdge(unsigned from, unsigned to) {
  addArc(exitOf(from), entryOf(to), uncuttable);
}

void CutGraph::markSource(unsigned vertex) {
  addArc(source, entryOf(vertex), uncuttable);
}

void CutGraph::markSink(unsigned vertex) {
  addArc(exitOf(vertex), sink, uncuttable);
}

std::vector<unsigned> CutGraph::pathsToSink() const {
  std::vector<unsigned> firstArc(arcsFrom.size(), unreached);
  std::vector<unsigned> queue{sink};
  for (size_t next = 0; next < queue.size(); ++next) {
    for (unsigned outward : arcsFrom[queue[next]]) {
      unsigned node = arcs[outward].head, inward = outward ^ 1;
      if (node == sink || firstArc[node] != unreached || !arcs[inward].spare)
        continue;
      firstArc[node] = inward;
      queue.push_back(node);
    }
  }
  return firstArc;
}

std::vector<unsigned> CutGraph::cheapestCut() && {
  // Edmonds and Karp's maximum flow.
  std::vector<unsigned> path = pathsToSink();
  for (; path[source] != unreached; path = pathsToSink()) {
    uint64_t flow = uncuttable;
    for (unsigned node = source; node != sink; node = arcs[path[node]].head)
      flow = std::min(flow, arcs[path[node]].spare);
    for (unsigned node = source; node != sink; node = arcs[path[node]].head) {
      arcs[path[node]].spare -= flow;
      arcs[path[node] ^ 1].spare += flow;
    }
  }
  std::vector<unsigned> cut;
  for (unsigned vertex = 0; exitOf(vertex) < path.size(); ++vertex)
    if (path[entryOf(vertex)] == unreached && path[exitOf(vertex)] != unreached)
      cut.push_back(vertex);
  return cut;
}
