#include "plugins/cache/MinCut.h"

#include <gtest/gtest.h>

#include <random>

using assay::cache::CutGraph;

TEST(MinCut, OfEqualCutsTakesTheNearestToTheSinks) {
  CutGraph graph;
  for (int vertex = 0; vertex < 3; ++vertex)
    graph.addVertex(1);
  graph.addEdge(0, 1);
  graph.addEdge(1, 2);
  graph.markSource(0);
  graph.markSink(2);
  EXPECT_EQ(std::move(graph).cheapestCut(), std::vector<unsigned>{2});
}

TEST(MinCut, AgreesWithExhaustiveSearch) {
  constexpr unsigned size = 8, subsets = 1U << size;
  for (unsigned seed = 0; seed < 500; ++seed) {
    std::mt19937 random(seed);
    unsigned sources = random() % subsets, sinks = random() % subsets;
    unsigned cost[size], predecessors[size];
    CutGraph graph;
    for (unsigned vertex = 0; vertex < size; ++vertex) {
      graph.addVertex(cost[vertex] = 1 + random() % 5);
      predecessors[vertex] = random() % (1U << vertex);
      for (unsigned from = 0; from < vertex; ++from)
        if (predecessors[vertex] >> from & 1)
          graph.addEdge(from, vertex);
      if (sources >> vertex & 1)
        graph.markSource(vertex);
      if (sinks >> vertex & 1)
        graph.markSink(vertex);
    }

    constexpr unsigned noCut = ~0U;
    auto costOf = [&](unsigned cut) {
      unsigned reached = 0, total = 0;
      for (unsigned vertex = 0; vertex < size; ++vertex) {
        if (cut >> vertex & 1)
          total += cost[vertex];
        else if ((sources >> vertex & 1) || (predecessors[vertex] & reached))
          reached |= 1U << vertex;
      }
      return reached & sinks ? noCut : total;
    };
    unsigned best = noCut, found = 0;
    for (unsigned cut = 0; cut < subsets; ++cut)
      best = std::min(best, costOf(cut));
    for (unsigned vertex : std::move(graph).cheapestCut())
      found |= 1U << vertex;
    EXPECT_EQ(costOf(found), best) << "seed " << seed;
  }
}
