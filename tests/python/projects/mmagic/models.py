from mmcv.ops import bias_act as bias_act
from mmcv.ops import deform as deform
