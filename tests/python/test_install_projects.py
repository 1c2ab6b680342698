"""`install()` on small stand-ins for the StyleGAN projects."""

import importlib
import inspect
import pickle
import subprocess
import sys
from importlib import import_module

import pytest
import torch
from torch.utils import cpp_extension

import styleganfix
from support.calls import is_ours, random, second_order, tent_sample
from support.projects import builds as builds
from support.projects import folder as folder
from support.projects import fork
from support.r import ROOT

pytestmark = pytest.mark.usefixtures("our_nodes")
NVIDIA = "nvidia_like.torch_utils.ops."


def nvidia_calls(package):
    """For each op: a call of the project's function, and its arguments."""
    f, x = torch.tensor([1.0, 3, 2, 1]) / 7, random(2, 3, 5, 4)

    def op(file, name=None):
        return getattr(import_module(package + file), name or file)

    act, up, fused = op("bias_act"), op("upfirdn2d", "upsample2d"), op("filtered_lrelu")
    return [
        (lambda x, b, **impl: act(x, b, act="lrelu", clamp=1.5, **impl), [x, random(3)]),
        (lambda x, **impl: up(x, f), [x]),
        (lambda x, b, **impl: fused(x, f, f, b, 2, 2, [3, 2, 3, 2], **impl), [x, random(3)]),
    ]


@pytest.mark.parametrize("is_late", [False, True])
@pytest.mark.parametrize("package", ["torch_utils.ops.", NVIDIA])
def test_nvidia_ops_are_ours_with_the_same_gradients(package, is_late, builds):
    if not is_late:
        styleganfix.install()
    calls = nvidia_calls(package)
    styleganfix.install()
    assert all(is_ours(call(*args)) for call, args in calls)
    found = [second_order(call, args) for call, args in calls]
    assert builds == []

    styleganfix.uninstall()
    assert not any(is_ours(call(*args, impl="ref")) for call, args in calls)
    expected = [second_order(lambda *a, f=call: f(*a, impl="ref"), args) for call, args in calls]
    torch.testing.assert_close(found, expected, rtol=1e-5, atol=1e-5)
    with pytest.raises(OSError, match="no compiler"):
        calls[0][0](*calls[0][1])


def test_the_gradfix_files_are_ours_though_switched_off():
    had_pkg_resources = importlib.util.find_spec("pkg_resources") is not None
    styleganfix.install()
    from torch_utils.ops import conv2d_gradfix, grid_sample_gradfix

    assert had_pkg_resources or "pkg_resources" not in sys.modules
    assert not conv2d_gradfix.enabled and not grid_sample_gradfix.enabled
    args = [random(1, 2, 4, 4), random(1, 2, 2, 2)]
    found = second_order(grid_sample_gradfix.grid_sample, args)
    torch.testing.assert_close(found, second_order(tent_sample, args))
    x, w = args
    with conv2d_gradfix.no_weight_gradients():
        assert conv2d_gradfix.weight_gradients_disabled
        conv2d_gradfix.conv2d(input=x, weight=w).sum().backward()
    assert w.grad is None and x.grad is not None


def test_rosinality_imports_and_differentiates_with_no_compiler(builds):
    with pytest.raises(OSError, match="no compiler"):
        import_module("rosinality_like.op")
    styleganfix.install()
    from definitions import add_bias, resample
    from rosinality_like.non_leaking import augment
    from rosinality_like.op import fused_leaky_relu, upfirdn2d

    f, args = random(4, 3).detach(), [random(2, 3, 5, 4), random(3), random(2, 3, 3, 2)]

    def project(x, b, grid):
        return augment(upfirdn2d(fused_leaky_relu(x, b, 0.1), f, 2, pad=(2, 1)), grid)

    def formula(x, b, grid):
        y = torch.nn.functional.leaky_relu(add_bias(x, b), 0.1) * 2**0.5
        return tent_sample(resample(y, f, (2, 2), (1, 1), (2, 1, 2, 1)), grid)

    torch.testing.assert_close(second_order(project, args), second_order(formula, args))
    assert builds == ["fused"]


def test_a_fork_can_call_the_extensions_itself(builds):
    styleganfix.install()
    from definitions import add_bias, resample

    fused = import_module("op.fused_act").fused
    x, b, y, f = torch.randn(2, 3, 4, 5), torch.randn(3), torch.randn(2, 3, 4, 5), torch.randn(2, 3)
    none, slope = x.new_empty(0), torch.where(y > 0, 2.0, 0.2)
    torch.testing.assert_close(fused.fused_bias_act(x, none, y, 3, 1, 0.1, 2.0), x * slope)
    torch.testing.assert_close(fused.fused_bias_act(x, b, y, 3, 1, 0.1, 2), add_bias(x, b) * slope)
    torch.testing.assert_close(fused.fused_bias_act(x, b, none, 1, 0, 0.1, 2), add_bias(x, b) * 2)
    found = import_module("op.upfirdn2d").extension.upfirdn2d(x, f, 2, 1, 1, 2, 1, 2, 0, 3)
    expected = resample(x.movedim(3, 1), f, (2, 1), (1, 2), (1, 2, 0, 3)).movedim(1, 3)
    torch.testing.assert_close(found, expected)
    assert found.is_contiguous() and builds == []
    with pytest.raises(OSError, match="no compiler"):
        fused.added_by_the_fork()


def test_other_extensions_build_as_before(builds):
    styleganfix.install()
    for name, sources in [("fused", ["fused_adam.cpp", "fused_adam.cu"]), ("raster", "raster.cu")]:
        with pytest.raises(OSError, match="no compiler"):
            cpp_extension.load(name, sources, verbose=False)
    assert builds == ["fused", "raster"]


def test_a_forks_additions_keep_working(builds):
    styleganfix.install()
    from torch_utils.ops import bias_act

    x = random(2, 3)
    torch.testing.assert_close(bias_act.bias_act(x, act="sine", gain=2), 2 * x.sin())
    torch.testing.assert_close(bias_act.bias_act(x, None, 1, "tanh"), 3 * x.tanh())
    assert is_ours(bias_act.twice(x)) and builds == []


def test_it_says_each_thing_once_and_touches_nothing_else(folder, capsys):
    files, seed = sorted(folder.rglob("*")), torch.get_rng_state()
    styleganfix.install()
    import_module("op")
    styleganfix.install()
    assert capsys.readouterr() == (
        "",
        "styleganfix: replaced torch's convolutions and grid_sample\n"
        "styleganfix: in op.fused_act, replaced fused_leaky_relu\n"
        "styleganfix: in op.upfirdn2d, replaced upfirdn2d\n",
    )
    assert sorted(folder.rglob("*")) == files and torch.get_rng_state().equal(seed)
    styleganfix.uninstall()
    styleganfix.install(quiet=True)
    assert capsys.readouterr() == ("", "")


def test_undoing_leaves_no_trace_and_installing_again_works():
    finders, load = list(sys.meta_path), cpp_extension.load.__code__
    styleganfix.install()
    from rosinality_like import non_leaking
    from torch_utils.ops.upfirdn2d import upfirdn2d

    for is_installed in (True, False, False, True):
        (styleganfix.install if is_installed else styleganfix.uninstall)()
        assert is_ours(upfirdn2d(random(1, 1, 3, 3), torch.ones(2, 2))) == is_installed
        assert (non_leaking.grid_sample != non_leaking.Sampler.apply) == is_installed
        assert (sys.meta_path != finders) == (cpp_extension.load.__code__ != load) == is_installed


def test_a_replaced_function_still_pickles_reloads_and_compiles():
    styleganfix.install()
    module = importlib.reload(import_module("torch_utils.ops.bias_act"))
    function, x = module.bias_act, random(2, 3)
    assert pickle.loads(pickle.dumps(function)) is function and is_ours(module.twice(x))
    assert "impl" in inspect.signature(function).parameters
    assert "def twice" in inspect.getsource(module)
    torch.testing.assert_close(
        torch.compile(module.twice, fullgraph=True, backend="eager")(x), 2 * x
    )


def test_a_spawned_worker_runs_a_network_from_its_saved_source(folder):
    """NVIDIA's pickles hold the source of a network, which imports the ops when it is run."""
    (folder / "train.py").write_text(f"""
import os, sys
os.environ["STYLEGANFIX_KERNELS"] = "portable"
sys.path.append({str(ROOT / "python")!r})
import styleganfix
styleganfix.install()
import torch

def work(rank, source):
    names = {{}}
    exec(source, names)
    for y in names["network"](torch.ones(1, 1, 2, 2).requires_grad_()):
        print(type(y.grad_fn).__module__)

if __name__ == "__main__":
    torch.multiprocessing.spawn(work, ["from {NVIDIA}bias_act import twice\\n"
        "from torch import conv2d\\nnetwork = lambda x: (twice(x), conv2d(x, x))"])
""")
    done = subprocess.run([sys.executable, "train.py"], cwd=folder, capture_output=True, text=True)
    assert done.stdout.split() == ["torch.autograd.function"] * 2, done.stderr
    assert done.stderr.count("styleganfix:") == 1


def test_calls_that_newer_libraries_refuse_are_mended(folder, monkeypatch, capsys):
    pictures = fork(
        folder,
        "pictures",
        "def make_grid(x, value_range=None): return value_range\n"
        "def save_image(x, path, **settings): return make_grid(x, **settings)",
    )
    monkeypatch.setitem(sys.modules, "torchvision.utils", pictures)
    styleganfix.install()
    from nvidia_like.dnnlib import util
    from nvidia_like.torch_utils.misc import InfiniteSampler

    import_module("op")
    adam = util.construct_class_by_name([random(1)], class_name="Adam", betas=[0, 0.99])
    assert list(map(repr, adam.defaults["betas"])) == ["0.0", "0.99"]
    assert isinstance(InfiniteSampler([]), torch.utils.data.Sampler)
    assert pictures.save_image(None, "", range=(-1, 1)) == (-1, 1)
    assert "Adam's betas" in capsys.readouterr().err

    styleganfix.uninstall()
    assert InfiniteSampler.__bases__ == (torch.utils.data.Sampler,)
    with pytest.raises(TypeError, match="range"):
        pictures.save_image(None, "", range=(-1, 1))


@pytest.mark.parametrize("is_late", [False, True])
def test_basicsr_needs_no_extension(is_late):
    if not is_late:
        styleganfix.install()
    from basicsr_like.ops import fused_act
    from definitions import leak

    styleganfix.install()
    x, b = random(2, 3, 4), random(3)
    assert is_ours(y := fused_act.fused_leaky_relu(x, b, 0.1))
    torch.testing.assert_close(y, leak(x, b, 0.1, 2**0.5))
    styleganfix.uninstall()
    assert not hasattr(fused_act, "fused_act_ext")


def test_basicsr_is_lent_what_torchvision_has_moved(folder, monkeypatch):
    package = fork(folder, "transforms", "__path__ = []")
    public = fork(folder, "functional", "def rgb_to_grayscale(x): pass")
    for name, module in {
        "": package,
        ".transforms": package,
        ".transforms.functional": public,
    }.items():
        monkeypatch.setitem(sys.modules, f"torchvision{name}", module)
    styleganfix.install()
    assert (
        import_module("basicsr_like.data.degradations").rgb_to_grayscale is public.rgb_to_grayscale
    )
    with pytest.raises(ModuleNotFoundError):
        import_module("torchvision.transforms.functional_tensor")


def test_mmcvs_ops_run_under_their_own_names():
    styleganfix.install()
    from mmcv.ops import bias_act, filtered_lrelu, upfirdn2d
    from mmcv.ops.fused_bias_leakyrelu import fused_bias_leakyrelu

    x, f, b = random(1, 2, 5, 4), torch.rand(2).double(), random(2)
    calls = [
        lambda: bias_act(input=x, bias=b, act="lrelu", use_custom_op=True),
        lambda: upfirdn2d(input=x, filter=f, up=2, use_custom_op=False),
        lambda: filtered_lrelu(x, filter_up=f, filter_down=f * 2, bias=b, up=2),
        lambda: fused_bias_leakyrelu(x, b, 0.1),
    ]
    found = [call() for call in calls]
    styleganfix.uninstall()
    assert all(map(is_ours, found))
    torch.testing.assert_close(found, [call() for call in calls])


def test_mmcvs_other_ops_are_still_missing_except_to_mmagic():
    styleganfix.install()
    assert not hasattr(import_module("mmcv.ops"), "unheard_of")
    for line in ("from mmcv.ops import deform", "import mmcv.ops.deform_conv", "import mmcv._ext"):
        with pytest.raises(ModuleNotFoundError, match="mmcv._ext"):
            exec(line)
    from mmagic import models

    assert is_ours(models.bias_act(random(2, 3), act="lrelu"))
    with pytest.raises(ModuleNotFoundError, match="`deform` needs the extension `mmcv._ext`"):
        models.deform(None)


def test_imaginaire_needs_no_extension():
    styleganfix.install()
    from definitions import leak
    from imaginaire_like import bias_act, upfirdn2d

    x, b = random(1, 2, 4, 4), random(2)
    assert is_ours(y := bias_act._bias_act(x, b=b, act="leakyrelu"))
    torch.testing.assert_close(y, leak(x, b, 0.2, 2**0.5))
    assert is_ours(upfirdn2d.upfirdn2d(x, torch.ones(2, 2)))
    assert not {"bias_act_cuda", "upfirdn2d_cuda"} & {*sys.modules}


def test_a_file_that_copes_without_its_extension_is_lent_none(folder):
    styleganfix.install()
    code = "try:\n    import bias_act_cuda\nexcept ImportError:\n    bias_act_cuda = None"
    assert fork(folder, "bias_act", code).bias_act_cuda is None
    with pytest.raises(ModuleNotFoundError, match="unheard_of"):
        fork(folder, "upfirdn2d", "import upfirdn2d_cuda, unheard_of")


@pytest.mark.parametrize("rank", [2, 3])
def test_the_second_order_sampler_needs_no_extension(rank, builds):
    styleganfix.install()
    module = import_module("grad2_like.grid_sample")
    args = [random(1, 2, *[3] * rank), random(1, *[2] * rank, rank)]

    def formula(x, grid):
        return styleganfix.grid_sample(x, grid, "bilinear", "border", True)

    sample = getattr(module, f"grid_sample_{rank}d")
    found = second_order(lambda *a: sample(*a, padding_mode="border"), args)
    torch.testing.assert_close(found, second_order(formula, args))

    gy, weights = random(*formula(*args).shape), [torch.randn_like(each) for each in args]
    first = torch.autograd.grad(formula(*args), args, gy, create_graph=True)
    with torch.no_grad():
        found = getattr(module.extension, f"grad2_{rank}d")(*weights, gy, *args, 1, True)
    torch.testing.assert_close(found, torch.autograd.grad(first, [gy, *args], weights))
    assert builds == []


@pytest.mark.parametrize("is_late", [False, True])
@pytest.mark.parametrize("is_pickled", [False, True])
@pytest.mark.parametrize("name", ["networks_stylegan2", "networks_stylegan3"])
def test_modulated_layers_are_ours_in_pickles_too(name, is_pickled, is_late, folder, capsys):
    if not is_late:
        styleganfix.install()
    source = (folder / f"nvidia_like/training/{name}.py").read_text()
    load = import_module("torch_utils.persistence").load
    layer = (load(source) if is_pickled else import_module(f"training.{name}")).Layer.run
    styleganfix.install()
    args = [random(2, 3, 4, 5), random(4, 3, 3, 3), random(2, 3)]
    place = "a pickled network" if is_pickled else f"training.{name}"
    assert capsys.readouterr().err.count(f"in {place}, replaced modulated_conv2d\n") == 1
    assert is_ours(layer(*args))
    found = second_order(layer, args)
    styleganfix.uninstall()
    assert not is_ours(layer(*args))
    torch.testing.assert_close(found, second_order(layer, args))


@pytest.mark.parametrize("factors", [{"up": 2, "flip_weight": False}, {"down": 2}])
def test_a_resampling_convolution_is_ours(factors, capsys):
    styleganfix.install()
    module, f = import_module("torch_utils.ops.conv2d_resample"), random(4, 4).detach()

    def layer(x, w):
        return module.conv2d_resample(x=x, w=w, f=f, padding=1, **factors)

    args = [random(2, 3, 4, 6), random(4, 3, 3, 3)]
    assert "replaced conv2d_resample\n" in capsys.readouterr().err and is_ours(layer(*args))
    found = second_order(layer, args)
    styleganfix.uninstall()
    assert not is_ours(layer(*args))
    torch.testing.assert_close(found, second_order(layer, args))


def test_a_changed_layer_is_left(folder, capsys):
    styleganfix.install()
    source = (folder / "nvidia_like/training/networks_stylegan2.py").read_text()
    import_module("torch_utils.persistence").load(source.replace("y + noise", "y + 2 * noise"))
    assert "left modulated_conv2d (it computes something else)" in capsys.readouterr().err


@pytest.mark.parametrize(
    "shapes", [[(2, 3, 1, 1), (4, 5)], [(2, 3, 1, 1), (2, 1, 4, 5)], [(5,), ()]]
)
def test_fma_scales_planes_on_our_node(shapes):
    styleganfix.install()
    fma, args = import_module("torch_utils.ops.fma").fma, [random(2, 3, 4, 5)]
    args += [random(*shape) for shape in shapes]
    assert is_ours(fma(*args)) == (len(shapes[0]) == 4)
    torch.testing.assert_close(*(second_order(f, args) for f in (fma, lambda a, b, c: a * b + c)))
    torch.testing.assert_close(fma(args[0], 2, 1), args[0] * 2 + 1)


def test_stylegan3s_layer_stays_its_own_where_ours_would_save_more():
    styleganfix.install()
    layer, w, s = (
        import_module("training.networks_stylegan3").Layer.run,
        random(4, 4, 3, 3),
        random(2, 4),
    )
    small, large = (random(2, size, size, 4).movedim(3, 1) for size in (4, 16))
    assert is_ours(layer(small, w, s)) and not is_ours(layer(large, w, s))
    with torch.no_grad():
        assert layer(large, w, s).is_contiguous()
