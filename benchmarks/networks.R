# Whole networks and training iterations. networks.py has the same ones, and explains them.

halving_block <- function(style, before, after) {
  relu <- nn_leaky_relu(0.2)
  blur <- function() {
    layer <- nn_conv2d(after, after, 4, 2, 1, groups = after, bias = FALSE)
    nn_init_constant_(layer$weight$requires_grad_(FALSE), 1 / 16)
    layer
  }
  same <- function(from) nn_conv2d(from, after, 3, 1, 1)
  switch(style,
    DCGAN = list(nn_conv2d(before, after, 4, 2, 1), relu),
    strided = list(nn_conv2d(before, after, 3, 2, 1), relu),
    separable = list(
      nn_conv2d(before, after, 1), relu, nn_conv2d(after, after, 3, 2, 1, groups = after), relu
    ),
    VGG = list(same(before), relu, same(after), relu, nn_avg_pool2d(2)),
    blur = list(same(before), relu, blur())
  )
}

make_critic <- function(work) {
  widths <- work$widths
  blocks <- Map(halving_block, work$style, c(3, head(widths, -1)), widths, USE.NAMES = FALSE)
  last <- list(nn_adaptive_avg_pool2d(1), nn_flatten(), nn_linear(tail(widths, 1), 1))
  do.call(nn_sequential, c(unlist(blocks), last))
}

descend <- function(loss, optimiser) {
  optimiser$zero_grad()
  loss$backward()
  optimiser$step()
  list(loss$detach())
}

critic_step <- function(work, name, switched) {
  network <- switched(make_critic(work))
  x <- torch_randn(work$batch, 3, work$size, work$size, requires_grad = name == "penalty")
  parameters <- network$parameters
  function() {
    scores <- network(x)
    network$zero_grad()
    (if (name == "penalty") r1_penalty(scores, x) else scores$mean())$backward()
    Filter(Negate(is_undefined_tensor), lapply(parameters, function(p) p$grad))
  }
}

wgan_gp_step <- function(work, name, switched) {
  widths <- rev(work$widths)
  up <- function(a, b) list(nn_relu(), nn_conv_transpose2d(a, b, 4, 2, 1))
  judge <- switched(make_critic(work))
  maker <- switched(do.call(nn_sequential, c(unlist(Map(up, widths, c(widths[-1], 3))), nn_tanh())))
  optimisers <- lapply(list(judge, maker), function(x) optim_adam(x$parameters, 1e-4))
  side <- work$size / 2^length(widths)
  z <- torch_randn(work$batch, widths[[1]], side, side)
  real <- torch_randn(work$batch, 3, work$size, work$size)
  function() {
    for (i in 1:5) {
      fake <- with_no_grad(maker(z))
      between <- ((real + fake) / 2)$requires_grad_()
      slope <- input_gradient(judge(between)$sum(), between)
      penalty <- (slope$square()$sum(2:4)$sqrt() - 1)$square()$mean()
      descend(judge(fake)$mean() - judge(real)$mean() + 10 * penalty, optimisers[[1]])
    }
    descend(-judge(maker(z))$mean(), optimisers[[2]])
  }
}

maml_step <- function(work, name, switched) {
  conv <- if (identical(switched, identity)) nnf_conv2d else styleganfix::conv2d_gradfix
  shapes <- c(list(c(64, 1, 3, 3)), rep(list(c(64, 64, 3, 3)), 3), list(c(5, 64)))
  start <- lapply(shapes, function(shape) (0.05 * torch_randn(shape))$requires_grad_())
  tasks <- replicate(work$tasks, torch_randn(2, 5, 1, 28, 28)$unbind(1), simplify = FALSE)
  loss <- function(weights, x) {
    for (w in weights[1:4]) {
      x <- nnf_relu(nnf_group_norm(conv(x, w, stride = work$stride, padding = 1), 1))
      if (work$stride == 1) x <- nnf_max_pool2d(x, 2)
    }
    nnf_cross_entropy(nnf_linear(x$mean(3:4), weights[[5]]), torch_tensor(1:5))
  }
  adapted_loss <- function(task) {
    slopes <- autograd_grad(loss(start, task[[1]]), start, create_graph = TRUE)
    loss(Map(function(w, slope) w - 0.1 * slope, start, slopes), task[[2]])
  }
  function() autograd_grad(Reduce(`+`, lapply(tasks, adapted_loss)), start)
}

eikonal_step <- function(work, name, switched) {
  sample <- if (identical(switched, identity)) nnf_grid_sample else styleganfix::grid_sample_gradfix
  planes <- nn_parameter(0.1 * torch_randn(3, work$channels, work$size, work$size))
  decoder <- nn_sequential(nn_linear(work$channels, 32), nn_softplus(), nn_linear(32, 1))
  optimiser <- optim_adam(c(planes, decoder$parameters), 1e-4)
  points <- (torch_rand(work$points, 3) * 2 - 1)$requires_grad_()
  function() {
    grid <- torch_stack(list(points[, 1:2], points[, 2:3], points[, 1:3:2]))$unsqueeze(2)
    features <- sample(planes, grid, "bilinear", "zeros", FALSE)$sum(1)$squeeze(2)$t()
    distance <- decoder(features)
    slope <- input_gradient(distance$sum(), points)
    descend(distance$abs()$mean() + (slope$square()$sum(2)$sqrt() - 1)$square()$mean(), optimiser)
  }
}

lazy_stylegan2_step <- function(work, name, switched) {
  ops <- if (identical(switched, identity)) plain_ops else gradfix_ops
  maker <- generator(ops, work$widths, 64, 3)
  judge <- discriminator(ops, work$widths, 3)
  making <- optim_adam(maker$parameters, 1e-4)
  judging <- optim_adam(judge$parameters, 1e-4)
  size <- 2^(length(work$widths) + 1)
  z <- torch_randn(work$batch, 64)
  real <- torch_randn(work$batch, 3, size, size)
  function() {
    for (i in 0:15) {
      scores <- torch_cat(list(judge(with_no_grad(maker(maker$styles(z)))), -judge(real)))
      found <- descend(nnf_softplus(scores)$mean(), judging)
      descend(nnf_softplus(-judge(maker(maker$styles(z))))$mean(), making)
      if (i %% 8 == 0) {
        w <- maker$styles(z)
        descend(path_lengths(maker(w), w, real)$square()$mean(), making)
      }
    }
    images <- real$clone()$requires_grad_()
    c(found, descend(r1_penalty(judge(images), images), judging))
  }
}

network_steps <- list(
  critic = critic_step, wgan_gp = wgan_gp_step, maml = maml_step, eikonal = eikonal_step,
  lazy_stylegan2 = lazy_stylegan2_step
)

make_network_steps <- function(work, name) {
  lapply(list(stock = identity, ours = styleganfix::convert_gradfix), function(switched) {
    torch_manual_seed(0)
    network_steps[[work$call]](work, name, switched)
  })
}
