"""The lessons' pictures. Each is made from the formula and the data that a lesson passes in.

A picture is in the module of the first lesson that shows it. The other modules are shared.
"""

from ..live.button import live_button
from .lesson00 import curve_by_hand
from .lesson01 import clearest_cases, far_point, line_by_hand
from .lesson02 import crowd, odds_step, squashing
from .lesson03 import boundary_by_hand, scaled_theta, three_steps
from .lesson04 import fitted_boundary, moving_points, point_editor, two_views
from .lesson05 import (
    cost_landscape,
    cost_shares,
    likelihood_product,
    loss_far_out,
    loss_of_one,
    rival_costs,
)
from .lesson06 import (
    descent_race,
    learning_a_circle,
    learning_rates,
    line_and_sigmoid_descend,
    newton_beside_descent,
)
from .lesson07 import luck_of_the_split, price_of_steepness, rising_degree, rising_penalty
from .lesson08 import do_chances_come_true, price_of_errors, rare_positives, threshold_tradeoff
from .lesson09 import class_chances, moving_a_class
from .lesson11 import bootstrap, confidence_band, fan_of_fits, interval_misses, p_values
from .lesson12 import binned_residuals, interaction, odds_against_risk, pooled_or_split
from .lesson13 import network_batches, network_starts, three_cuts
from .scenes import Names

__all__ = [
    "Names",
    "binned_residuals",
    "bootstrap",
    "boundary_by_hand",
    "class_chances",
    "clearest_cases",
    "confidence_band",
    "cost_landscape",
    "cost_shares",
    "crowd",
    "curve_by_hand",
    "descent_race",
    "do_chances_come_true",
    "fan_of_fits",
    "far_point",
    "fitted_boundary",
    "interaction",
    "interval_misses",
    "learning_a_circle",
    "learning_rates",
    "likelihood_product",
    "line_and_sigmoid_descend",
    "line_by_hand",
    "live_button",
    "loss_far_out",
    "loss_of_one",
    "luck_of_the_split",
    "moving_a_class",
    "moving_points",
    "network_batches",
    "network_starts",
    "newton_beside_descent",
    "odds_against_risk",
    "odds_step",
    "p_values",
    "point_editor",
    "pooled_or_split",
    "price_of_errors",
    "price_of_steepness",
    "rare_positives",
    "rising_degree",
    "rising_penalty",
    "rival_costs",
    "scaled_theta",
    "squashing",
    "three_cuts",
    "three_steps",
    "threshold_tradeoff",
    "two_views",
]
