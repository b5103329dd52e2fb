"""The lessons' pictures. Each is made from the formula and the data that a lesson passes in.

A picture is in the module of the first lesson that shows it. The other modules are shared.
"""

from ..live.panel import live_button as live_button
from .lesson00 import curve_by_hand as curve_by_hand
from .lesson01 import clearest_cases as clearest_cases
from .lesson01 import far_point as far_point
from .lesson01 import line_by_hand as line_by_hand
from .lesson02 import crowd as crowd
from .lesson02 import odds_step as odds_step
from .lesson02 import squashing as squashing
from .lesson03 import boundary_by_hand as boundary_by_hand
from .lesson03 import scaled_theta as scaled_theta
from .lesson03 import three_steps as three_steps
from .lesson04 import fitted_boundary as fitted_boundary
from .lesson04 import moving_points as moving_points
from .lesson04 import point_editor as point_editor
from .lesson04 import two_views as two_views
from .lesson05 import cost_landscape as cost_landscape
from .lesson05 import cost_shares as cost_shares
from .lesson05 import likelihood_product as likelihood_product
from .lesson05 import loss_far_out as loss_far_out
from .lesson05 import loss_of_one as loss_of_one
from .lesson05 import rival_costs as rival_costs
from .lesson06 import descent_race as descent_race
from .lesson06 import learning_a_circle as learning_a_circle
from .lesson06 import learning_rates as learning_rates
from .lesson06 import line_and_sigmoid_descend as line_and_sigmoid_descend
from .lesson06 import newton_beside_descent as newton_beside_descent
from .lesson07 import luck_of_the_split as luck_of_the_split
from .lesson07 import price_of_steepness as price_of_steepness
from .lesson07 import rising_degree as rising_degree
from .lesson07 import rising_penalty as rising_penalty
from .lesson08 import do_chances_come_true as do_chances_come_true
from .lesson08 import price_of_errors as price_of_errors
from .lesson08 import rare_positives as rare_positives
from .lesson08 import threshold_tradeoff as threshold_tradeoff
from .lesson09 import class_chances as class_chances
from .lesson09 import moving_a_class as moving_a_class
from .lesson11 import bootstrap as bootstrap
from .lesson11 import confidence_band as confidence_band
from .lesson11 import fan_of_fits as fan_of_fits
from .lesson11 import interval_misses as interval_misses
from .lesson11 import p_values as p_values
from .lesson12 import binned_residuals as binned_residuals
from .lesson12 import interaction as interaction
from .lesson12 import odds_against_risk as odds_against_risk
from .lesson12 import pooled_or_split as pooled_or_split
from .lesson13 import network_batches as network_batches
from .lesson13 import network_starts as network_starts
from .lesson13 import three_cuts as three_cuts
from .scenes import Names as Names
