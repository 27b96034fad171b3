// Prints the seconds that CGAL takes to triangulate a million points that are already in memory.
#include <CGAL/Delaunay_triangulation_2.h>
#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>
#include <CGAL/Random.h>
#include <chrono>
#include <cstdio>
#include <vector>

int main()
{
    using Kernel = CGAL::Exact_predicates_inexact_constructions_kernel;
    CGAL::Random random(1);
    std::vector<Kernel::Point_2> points;
    while (points.size() < 1000000)
        points.emplace_back(random.get_double(), random.get_double());
    auto start = std::chrono::steady_clock::now();
    CGAL::Delaunay_triangulation_2<Kernel> triangulation(points.begin(), points.end());
    std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    std::printf("%f\n", taken.count());
    return triangulation.number_of_vertices() != points.size();
}
