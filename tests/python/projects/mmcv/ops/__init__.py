from .bias_act import bias_act as bias_act
from .deform_conv import deform as deform
from .filtered_lrelu import filtered_lrelu as filtered_lrelu
from .upfirdn2d import upfirdn2d as upfirdn2d
