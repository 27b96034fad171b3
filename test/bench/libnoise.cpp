// Prints the seconds that libnoise takes for a planet's heights: 8 octaves at 4096 by 2048.
#include <chrono>
#include <cmath>
#include <cstdio>
#include <libnoise/noise.h>
#include <vector>

int main()
{
    const int width = 4096, height = 2048;
    noise::module::Perlin perlin;
    perlin.SetOctaveCount(8);
    noise::model::Sphere sphere(perlin);
    std::vector<float> heights;
    heights.reserve(width * height);
    auto start = std::chrono::steady_clock::now();
    for (int row = 0; row < height; row++)
        for (int column = 0; column < width; column++)
            heights.push_back(sphere.GetValue(90 - 180 * (row + 0.5) / height,
                                              360 * (column + 0.5) / width - 180));
    std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    std::printf("%f\n", taken.count());
    return !std::isfinite(heights.back());
}
