package myrmex.grid.economy;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The recent demand for each provider, as an exponential moving sum. A job counts in equal parts
 * for all providers that could serve it in time and within budget.
 */
final class Scarcity {
  /** For each provider, about so many jobs are remembered. */
  private static final double MEMORY = 10;

  private final Map<Provider, Double> demand = new HashMap<>();

  void observe(JobRequest request, List<Provider> providers) {
    demand.replaceAll((provider, share) -> share * (1 - 1 / MEMORY / providers.size()));
    List<Provider> suited =
        providers.stream()
            .filter(provider -> provider.isCheapEnough(request) && provider.isFastEnough(request))
            .toList();
    suited.forEach(provider -> demand.merge(provider, 1 / MEMORY / suited.size(), Double::sum));
  }

  /** The demand for each unit of its speed, which is about 1 for a typical provider. */
  double of(Provider provider) {
    return demand.getOrDefault(provider, 0.0) / provider.speed;
  }
}
