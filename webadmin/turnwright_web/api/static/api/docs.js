const reference = document.getElementById("reference");
// Without a null validatorUrl, Swagger UI would send the schema's address to an outside service.
SwaggerUIBundle({ domNode: reference, url: reference.dataset.schema, validatorUrl: null, deepLinking: true });
