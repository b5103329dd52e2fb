"""The lessons' pictures. Each is made from the formula and the data that a lesson passes in.

A picture is in the module of the first lesson that shows it. The other modules are shared.
"""

from ..live.making import shown
from ..live.panel import live_button as live_button
from . import (
    lesson00,
    lesson01,
    lesson02,
    lesson03,
    lesson04,
    lesson05,
    lesson06,
    lesson07,
    lesson08,
    lesson09,
    lesson11,
    lesson12,
    lesson13,
    lesson14,
)
from .scenes import Names as Names

curve_by_hand = shown(lesson00.curve_by_hand)
clearest_cases = shown(lesson01.clearest_cases)
far_point = shown(lesson01.far_point)
line_by_hand = shown(lesson01.line_by_hand)
crowd = shown(lesson02.crowd)
odds_step = shown(lesson02.odds_step)
squashing = shown(lesson02.squashing)
boundary_by_hand = shown(lesson03.boundary_by_hand)
scaled_theta = shown(lesson03.scaled_theta)
three_steps = shown(lesson03.three_steps)
fitted_boundary = shown(lesson04.fitted_boundary)
moving_points = shown(lesson04.moving_points)
point_editor = shown(lesson04.point_editor)
two_views = shown(lesson04.two_views)
cost_landscape = shown(lesson05.cost_landscape)
cost_shares = shown(lesson05.cost_shares)
likelihood_product = shown(lesson05.likelihood_product)
loss_far_out = shown(lesson05.loss_far_out)
loss_of_one = shown(lesson05.loss_of_one)
rival_costs = shown(lesson05.rival_costs)
descent_race = shown(lesson06.descent_race)
learning_a_circle = shown(lesson06.learning_a_circle)
learning_rates = shown(lesson06.learning_rates)
line_and_sigmoid_descend = shown(lesson06.line_and_sigmoid_descend)
newton_beside_descent = shown(lesson06.newton_beside_descent)
luck_of_the_split = shown(lesson07.luck_of_the_split)
price_of_steepness = shown(lesson07.price_of_steepness)
rising_degree = shown(lesson07.rising_degree)
rising_penalty = shown(lesson07.rising_penalty)
do_chances_come_true = shown(lesson08.do_chances_come_true)
price_of_errors = shown(lesson08.price_of_errors)
rare_positives = shown(lesson08.rare_positives)
threshold_tradeoff = shown(lesson08.threshold_tradeoff)
class_chances = shown(lesson09.class_chances)
moving_a_class = shown(lesson09.moving_a_class)
bootstrap = shown(lesson11.bootstrap)
confidence_band = shown(lesson11.confidence_band)
fan_of_fits = shown(lesson11.fan_of_fits)
interval_misses = shown(lesson11.interval_misses)
p_values = shown(lesson11.p_values)
binned_residuals = shown(lesson12.binned_residuals)
interaction = shown(lesson12.interaction)
odds_against_risk = shown(lesson12.odds_against_risk)
pooled_or_split = shown(lesson12.pooled_or_split)
network_batches = shown(lesson13.network_batches)
network_starts = shown(lesson13.network_starts)
three_cuts = shown(lesson13.three_cuts)
fewer_negatives = shown(lesson14.fewer_negatives)
trading_weights = shown(lesson14.trading_weights)
