import numpy as np
import pytest

from chapter_exercises import accepts, rejects
from classifiers.activations import softmax
from classifiers.autodiff import Node, activate, gradients
from classifiers.exercises.backpropagation import (
    check_kernel_backward,
    check_layer_jvp,
    check_skip_backward,
    check_softmax_rule,
)
from classifiers.gradient_check import numerical_gradient
from classifiers.nonlinearities import tanh


def test_kernel_backward_by_autodiff():
    def kernel_backward(K, H, delta):
        K, b, H = Node(K), Node(np.zeros(K.shape[1])), Node(H)
        return gradients(((H @ K + b) * Node(delta)).sum(), [K, b, H])

    accepts(check_kernel_backward, kernel_backward)


@pytest.mark.parametrize(
    ("rule", "diagnosis"),
    [
        (lambda K, H, D: (D.T @ H, D.sum(0), D @ K.T), "dK is transposed"),
        (lambda K, H, D: (H @ D, D.sum(0), D @ K.T), "dK must add"),
        (lambda K, H, D: (H.T @ D, D.sum(1), D @ K.T), "db must add"),
        (lambda K, H, D: (H.T @ D, D.mean(0), D @ K.T), "Add for db"),
        (lambda K, H, D: (H.T @ D / 2, D.mean(0), D @ K.T), "Do not divide"),
        (lambda K, H, D: (H.T @ D, D.sum(0), D @ K), "dH must add"),
    ],
)
def test_wrong_kernel_rules(rule, diagnosis):
    rejects(check_kernel_backward, rule, diagnosis)


def test_skip_backward_by_autodiff():
    def skip_backward(W, H, G):
        H = Node(H)
        out = H + activate(H @ Node(W).T, tanh)
        return gradients((out * Node(G)).sum(), [H])[0]

    accepts(check_skip_backward, skip_backward)


@pytest.mark.parametrize(
    ("rule", "diagnosis"),
    [
        (lambda W, s, G: (G * s) @ W, "used twice"),
        (lambda W, s, G: 1 + (G * s) @ W, "carries G"),
        (lambda W, s, G: G + G @ W, "leaves out the derivative"),
        (lambda W, s, G: G + G @ W * s, "before W"),
        (lambda W, s, G: G + (G * s) @ W.T, "transposed"),
    ],
)
def test_wrong_skip_rules(rule, diagnosis):
    def skip_backward(W, H, G):
        return rule(W, np.cosh(H @ W.T) ** -2, G)

    rejects(check_skip_backward, skip_backward, diagnosis)


def test_softmax_rule_by_finite_differences():
    def softmax_rule(Y, G):
        return numerical_gradient(lambda Z: (softmax(Z) * G).sum(), np.log(Y))

    accepts(check_softmax_rule, softmax_rule)


@pytest.mark.parametrize(
    ("rule", "diagnosis"),
    [
        (lambda Y, G: G * Y * (1 - Y), "every probability"),
        (lambda Y, G: G * Y, "denominator"),
        (lambda Y, G: Y * (G - (G * Y).sum()), "within each row"),
        (lambda Y, G: Y * (G - (G * Y).sum(axis=0)), "wrong axis"),
    ],
)
def test_wrong_softmax_rules(rule, diagnosis):
    rejects(check_softmax_rule, rule, diagnosis)


def test_layer_jvp_by_a_complex_step():
    def layer_jvp(W, b, h, tangent):
        output = np.tanh(W @ (h + 1e-20j * tangent) + b)
        return output.real, output.imag * 1e20

    accepts(check_layer_jvp, layer_jvp)


@pytest.mark.parametrize(
    ("rule", "diagnosis"),
    [
        (lambda W, b, s, t: W @ t, "leaves out the derivative"),
        (lambda W, b, s, t: s * (W @ t + b), "bias is constant"),
        (lambda W, b, s, t: s * (t @ W), "not its transpose"),
        (lambda W, b, s, t: W @ (s * t), "Apply W before"),
        (lambda W, b, s, t: s * (W[:, :2] @ t[:2]), "the answer is"),
    ],
)
def test_wrong_layer_jvps(rule, diagnosis):
    def layer_jvp(W, b, h, tangent):
        a = W @ h + b
        return np.tanh(a), rule(W, b, np.cosh(a) ** -2, tangent)

    rejects(check_layer_jvp, layer_jvp, diagnosis)
