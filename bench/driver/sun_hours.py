"""A year's hours of sun for 10,000 points in the city, against Embree on the same rays."""
from cases import generated
from places import TIME_SUN_HOURS
from programs import CPU, Failure, run_for_report
from results import Ratio, Results
from scale import Part

MOST_MEAN_DIFFERENCE = 0.001  # Hours. Past it, the two did not do the same job.


def year_in_the_city(results: Results, technique: str) -> None:
    report = run_for_report(TIME_SUN_HOURS, generated("city"))
    if report["mean_difference"] > MOST_MEAN_DIFFERENCE:
        raise Failure(f"sun-hours and Embree differ by {report['mean_difference']} hours a point")
    what = "A year's sun hours for 10,000 points in the city, against Embree's fastest way"
    fastest = min(report["embree_ms"].values())
    results.ratios.append(Ratio(what, technique, report["ms"], fastest, "ms", 1))


def parts() -> list[Part]:
    return [Part("sun-hours", [CPU], year_in_the_city)]
