// As an image, the request also keeps the browser showing that the page is still loading.
Object.assign(new Image(), { onerror: () => location.reload(), src: "/phone/start/" });
