from django.core.cache import caches


def empty_caches():
    for cache in caches.all():
        cache.clear()
