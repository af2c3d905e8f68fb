// The cheapest set of vertices that separates the sources of a directed graph
// from its sinks.

#ifndef ASSAY_PLUGINS_CACHE_MINCUT_H
#define ASSAY_PLUGINS_CACHE_MINCUT_H

#include <cstdint>
#include <vector>

namespace assay::cache {

class CutGraph {
public:
  /// The cost of a vertex that must not be cut.
  static constexpr uint64_t uncuttable = uint64_t(1) << 60;

  /// Vertices are numbered from zero, in the order of these calls.
  unsigned addVertex(uint64_t cost);
  void addEdge(unsigned from, unsigned to);
  void markSource(unsigned vertex);
  void markSink(unsigned vertex);

  /// The cut, in ascending order. It may hold sources and sinks. Of several
  /// equally cheap ones, it is the nearest to the sinks. Some cut must avoid
  /// all uncuttable vertices.
  std::vector<unsigned> cheapestCut() &&;

private:
  // A vertex is two nodes of a flow network, joined by an arc whose capacity is
  // its cost. Arcs 2i and 2i + 1 are each other's reverse.
  struct Arc {
    unsigned head;
    uint64_t spare;
  };
  static constexpr unsigned source = 0, sink = 1, unreached = ~0U;
  static unsigned entryOf(unsigned vertex) { return 2 * vertex + 2; }
  static unsigned exitOf(unsigned vertex) { return 2 * vertex + 3; }

  void addArc(unsigned tail, unsigned head, uint64_t capacity);

  /// For each node, the first arc of a shortest path with spare capacity from
  /// there to the sink.
  std::vector<unsigned> pathsToSink() const;

  std::vector<Arc> arcs;
  std::vector<std::vector<unsigned>> arcsFrom{{}, {}};
};

} // namespace assay::cache

#endif // ASSAY_PLUGINS_CACHE_MINCUT_H
