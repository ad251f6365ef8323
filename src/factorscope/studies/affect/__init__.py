"""Tkalčič, Košir, Dobravec & Tasič 2011: do the two main factors follow affect?"""
